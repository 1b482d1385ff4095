"""Passages as HTML. A chapter may have a thousand, which is too many for a template's loop."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby

from django.utils.safestring import SafeString

from akkad.rules.battle.sides import COMPANY
from akkad.rules.wording import listed
from campaigns.battles.models import BattleStep
from campaigns.battles.play.pictures import picture_path
from campaigns.chronicle.cast import Cast
from campaigns.chronicle.models import EPILOGUE
from campaigns.chronicle.tale import Episode, Line, Section, Tale

MOST_QUIET = 8  # lesser entries in a row; more are folded away


def map_address(line: Line) -> str:
    return picture_path(BattleStep(token=line.step), whole_round=bool(line.round))


@dataclass
class Typesetter:
    tale: Tale
    cast: Cast
    picture: Callable[[Line], str] = map_address  # blank leaves the map out
    url: str = ""  # of the chapter's page, for a member
    own: Container[str] = ()  # the units whose prose the reader may mend
    written: Container[tuple[int, int, str]] = ()  # and single orders, by battle, round and unit
    is_editing: bool = False
    _battle: int = field(default=0, init=False)

    def page(self) -> dict[str, object]:
        """The context of `chronicle/tale.html`."""
        tale = self.tale
        episodes = [(episode, self._sections(episode)) for episode in tale.episodes]
        return {
            "chapter": tale.chapter,
            "opening": self._section(tale.opening),
            "episodes": [
                (episode, sections, self._outcome(episode)) for episode, sections in episodes if sections
            ],
            "close": self._section(tale.close),
            "epilogue": self._section(tale.epilogue),
            "strays": self._section(tale.strays) if self.is_editing else "",
        }

    def _sections(self, episode: Episode) -> list[tuple[Section, SafeString]]:
        self._battle = episode.battle
        return [(section, html) for section in episode.sections if (html := self._section(section))]

    def _outcome(self, episode: Episode) -> dict[str, object]:
        if not (outcome := episode.outcome) or not self._is_shown(outcome.key):
            return {}
        switch = SafeString(self._switch(outcome.key) if self.is_editing else "")
        return vars(outcome) | {"switch": switch, "is_hidden": outcome.key in self.tale.hidden}

    def _is_shown(self, key: str) -> bool:
        return self.is_editing or key not in self.tale.hidden

    def _section(self, section: Section) -> SafeString:
        if self.is_editing:
            return SafeString("".join([*map(self._editable, section.lines), self._adders(section)]))
        hidden = self.tale.hidden
        return SafeString("".join(self._set([line for line in section.lines if line.key not in hidden])))

    def _set(self, lines: list[Line]) -> Iterator[str]:
        quiet = [line.html for line in lines if line.kind == "quiet"]
        is_folded = len(quiet) > MOST_QUIET
        for kind, alike in groupby(lines, lambda line: line.kind):
            run = list(alike)
            if kind == "deed" or (kind == "quiet" and not is_folded):
                yield f'<p class="deed">{" ".join(line.html for line in run)}</p>'
            elif kind == "arrival":
                joining = f"{listed(line.name for line in run)} join{'s' * (len(run) == 1)} the company."
                yield f'<p class="turning">{escape(joining)}</p>'
            elif kind != "quiet":
                yield from map(self._line, run)
        if is_folded:
            blows = f'<p class="deed">{" ".join(quiet)}</p>'
            yield f'<details class="blows"><summary>Blow by blow</summary>{blows}</details>'

    def _line(self, line: Line) -> str:
        match line.kind:
            case "prose" | "speech":
                side = "ours" if line.side == COMPANY else "theirs"
                return (
                    f'<div class="voice {line.kind}-of {side}">{self.cast.of(line)}'
                    f'<p class="byline">{escape(line.name)}{self._mend(line)}</p>{line.html}</div>'
                )
            case "map":
                address = self.picture(line)
                image = f'<img src="{address}" alt="A map of the battle" loading="lazy">'
                return address and f"<figure>{image}<figcaption>{line.html}</figcaption></figure>"
            case "note":
                link = f'<a href="{self.url}gloss/?id={line.key}">Private note</a>'
                return f'<div class="gloss"><p class="eyebrow">{link}</p>{line.html}</div>'
            case "narration" | "added" | "opening":
                return f'<div class="told {line.kind}-of">{line.html}{self._mend(line)}</div>'
            case "turn" | "loss":
                return f'<p class="turning {line.kind}-of">{line.html}</p>'
            case _:
                return f'<p class="deed {line.kind}-of">{line.html}</p>'

    def _mend(self, line: Line) -> str:
        if line.kind == "prose":
            is_own = line.unit in self.own or (self._battle, line.round, line.unit) in self.written
        else:
            is_own = self.is_editing and bool(line.step)
        if not is_own:
            return ""
        within = escape(line.key.split(".", 2)[2])
        return f' <a class="mend" href="{self.url}mend/?step={line.step}&amp;of={within}">Mend</a>'

    def _editable(self, line: Line) -> str:
        if line.kind == "note":
            return self._line(line)
        if line.kind == "opening":
            tool = (
                f'<a class="btn btn-sm btn-quiet" href="{self.tale.chapter.get_absolute_url()}edit/">Edit</a>'
            )
        elif line.kind == "added":
            tool = f'<a class="btn btn-sm btn-quiet" href="{self.url}gloss/?id={line.key}">Edit</a>'
        else:
            tool = self._switch(line.key)
        state = " omitted" if line.key in self.tale.hidden else ""
        return f'<div class="editable{state}">{self._line(line)}{tool}</div>'

    def _switch(self, key: str) -> str:
        name = "show" if key in self.tale.hidden else "hide"
        sends = f'name="{name}" value="{escape(key)}"'
        return f'<button class="btn btn-sm btn-quiet" type="submit" {sends}>{name.title()}</button>'

    def _adders(self, section: Section) -> str:
        kinds = {"passage": "Add a passage", "note": "Add a private note"} if section.place else {}
        if section.place == EPILOGUE:
            kinds = {} if section.lines else {"passage": "Write the epilogue"}
        place = section.place.replace(" ", "+")
        links = "".join(
            f'<a href="{self.url}gloss/?kind={kind}&amp;place={place}">{label}</a>'
            for kind, label in kinds.items()
        )
        return links and f'<p class="adders">{links}</p>'
