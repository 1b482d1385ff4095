from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

from akkad.web.bundles import BUNDLES, joined_files


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    joins_bundles = True

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        """Bundles are joined first, and then named by their content and compressed like any other file."""
        joined = {} if dry_run else {name: (self, name) for name in self._join(paths)}
        return super().post_process(paths | joined, dry_run=dry_run, **options)

    def _join(self, paths: dict[str, Any]) -> Iterator[str]:
        for bundle in BUNDLES:
            for name, sources in joined_files(bundle).items():
                texts = [
                    Path(found.path(path)).read_bytes() for found, path in map(paths.__getitem__, sources)
                ]
                Path(self.path(name)).write_bytes((b"\n;" if name.endswith(".js") else b"\n").join(texts))
                yield name

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Only the copies that pages link to. Compressing is most of the wait at each start."""
        inside = set(BUNDLES["site"].split())  # no page links these but through the bundle
        linked = {copy for name, copy in self.hashed_files.items() if name not in inside}
        yield from super().compress_files(set(paths) & linked)
