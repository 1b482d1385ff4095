"""pip upgrades from a git address only if the version differs."""

import shutil
import subprocess

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from packaging.version import Version

from tests.server import CHECKOUT


@pytest.fixture
def source(tmp_path):
    shutil.copy(CHECKOUT / "pyproject.toml", tmp_path)
    return tmp_path


def version_of(folder):
    return Version(ProjectMetadata(str(folder), PluginManager()).version)


def test_a_folder_without_git_installs_over_the_first_release(source):
    assert version_of(source) > Version("0.1.0")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_each_commit_is_an_upgrade_whatever_tags_there_are(source):
    def git(*words):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *author, *words], cwd=source, check=True, capture_output=True)

    versions = [version_of(source)]
    git("init")
    git("add", ".")
    for tag in ("v9.0.0", "v0.1.0", "last"):
        git("commit", "--allow-empty", "--message", "A change")
        versions.append(version_of(source))
        git("tag", "--annotate", "--message", tag, tag)
        assert version_of(source) == versions[-1]
    assert versions == sorted(set(versions))
