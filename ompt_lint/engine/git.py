"""Asks git about a repository, and lets none of the repository's settings run a command."""

import os
import subprocess
from functools import cached_property
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.source.bounds import checkouts_of

# A monitor and hooks are commands. A committed folder can pass for a bare repository.
_SETTINGS = ("core.fsmonitor=", f"core.hooksPath={os.devnull}", "safe.bareRepository=explicit")
_NO_FILTER = ("clean=", "smudge=", "process=", "required=false")
_DIFF = (
    *("diff", "-U0", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative"),
    *("--src-prefix=a/", "--dst-prefix=b/", "--full-index"),
    # To see whether a submodule is dirty, git would run with that submodule's settings.
    *("--submodule=short", "--ignore-submodules=dirty"),
)
_GITLINK = "160000 "
# A hook gets these from git, for the outer repository.
_LOCATION = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")


class Repository:
    """The one that holds a folder. Its methods raise InputError with what git says."""

    def __init__(self, folder: Path) -> None:
        checkouts = checkouts_of(folder.resolve())
        self._environment = dict(os.environ)
        if len(checkouts) > 1:
            self._environment = {k: v for k, v in os.environ.items() if k not in _LOCATION}
            # Fetching a missing object would run the transport that its settings name.
            self._environment["GIT_ALLOW_PROTOCOL"] = "none"
        self.top = checkouts[0] if checkouts else folder
        if not checkouts:
            self.top = Path(os.fsdecode(self._run("rev-parse", "--show-toplevel")).rstrip("\n"))

    def diff(self, *revisions: str) -> bytes:
        if revisions == ("HEAD",) and not self.head():
            # Before the first commit, which a hook also sees, everything is new.
            revisions = (self._ask("hash-object", "-t", "tree", os.devnull).decode().strip(),)
        return self._ask(*_DIFF, "--end-of-options", *revisions, "--")

    def head(self) -> str:
        return self._ask("rev-list", "-1", "--ignore-missing", "HEAD", "--").decode().strip()

    def blob(self, object_id: str) -> bytes:
        return self._ask("cat-file", "blob", object_id)

    def untracked(self) -> list[Path]:
        """A nested repository is listed as its folder."""
        return [self.top / name for name in self._listed("--others", "--exclude-standard")]

    def submodules(self) -> list[Path]:
        entries = (entry for entry in self._listed("--stage") if entry.startswith(_GITLINK))
        return [self.top / entry.partition("\t")[2] for entry in entries]

    def _listed(self, *options: str) -> list[str]:
        return os.fsdecode(self._ask("ls-files", "-z", *options)).split("\0")[:-1]

    def _ask(self, *arguments: str) -> bytes:
        return self._run(*self._without_filters, f"--work-tree={self.top}", *arguments)

    @cached_property
    def _without_filters(self) -> list[str]:
        keys = os.fsdecode(self._run("config", "--list", "--name-only", "-z")).split("\0")
        filters = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
        if any("=" in name for name in filters):
            raise InputError("--diff: a git filter has '=' in its name", self.top)
        return _options([f"{name}.{setting}" for name in filters for setting in _NO_FILTER])

    def _run(self, *arguments: str) -> bytes:
        done = subprocess.run(
            ["git", *_options(list(_SETTINGS)), *arguments],
            cwd=self.top,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise InputError(f"--diff: git says: {cause}")
        return done.stdout


def _options(settings: list[str]) -> list[str]:
    return [word for setting in settings for word in ("-c", setting)]
