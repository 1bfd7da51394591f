"""The lines that a patch, or the work since a git revision, added or changed."""

import os
import subprocess
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from ompt_lint.engine.discovery import absolute
from ompt_lint.errors import InputError


@dataclass
class Changes:
    """Per absolute path, the new text of each changed line; None for a wholly new file."""

    files: dict[Path, dict[int, str] | None] = field(default_factory=dict)

    def touches(self, path: Path, line: int) -> bool:
        lines = self.files.get(path, {})
        return lines is None or line in lines

    def first_mismatch(self, path: Path, lines: list[str]) -> int | None:
        """A line at which the file is not as the patch leaves it."""
        for number, text in (self.files.get(path) or {}).items():
            if number > len(lines) or _visible(lines[number - 1]) != _visible(text):
                return number
        return None

    def follow(self, path: Path, before: list[str], after: list[str]) -> None:
        """Keeps the changed lines in step with an edit to the file."""
        if not (changed := self.files.get(path)):
            return
        moved = {}
        for tag, start, end, new_start, new_end in SequenceMatcher(
            None, before, after, False
        ).get_opcodes():
            for index in range(new_start, new_end):
                origins = [start + index - new_start] if tag == "equal" else range(start, end)
                if any(origin + 1 in changed for origin in origins):
                    moved[index + 1] = after[index]
        self.files[path] = dict(moved)


def _visible(line: str) -> bytes:
    """A patch and a file may differ in line ends, BOM and how stray bytes were decoded."""
    return line.encode("ascii", "ignore").strip()


def changes_in_patch(patch: bytes, folder: Path) -> Changes:
    """The patch's paths are relative to `folder`, or to the top of the git checkout it is in."""
    try:
        files = PatchSet(patch.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n"))
    except UnidiffParseError as error:
        raise InputError(f"not a unified diff: {str(error).strip()}", "patch") from error
    if patch.strip() and not files:
        raise InputError("not a unified diff", "patch")
    roots = [folder, *(parent for parent in folder.parents if (parent / ".git").exists())][:2]
    changes = Changes()
    for file in files:
        if file.target_file != "/dev/null":
            name = Path(_unquoted(file.target_file))
            places = [root / part for root in roots for part in (Path(*name.parts[1:]), name)]
            added = (line for hunk in file for line in hunk if line.is_added)
            path = absolute(next((place for place in places if place.is_file()), places[0]))
            changes.files[path] = {line.target_line_no or 0: line.value for line in added}
    return changes


def _unquoted(name: str) -> str:
    """git writes an unusual name as a C string of bytes."""
    if not name.startswith('"'):
        return name
    escaped = name[1:-1].encode(errors="surrogateescape").decode("unicode_escape")
    return escaped.encode("latin-1").decode(errors="surrogateescape")


def changes_since(revision: str, folder: Path) -> Changes:
    """The working tree against `revision`; untracked files count as new."""
    top = Path(_git(folder, "rev-parse", "--show-toplevel").decode().rstrip("\n"))
    options = ["-U0", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative"]
    prefixes = ["--src-prefix=a/", "--dst-prefix=b/"]
    if revision == "HEAD" and not _git(top, "rev-list", "-1", "--ignore-missing", "HEAD"):
        # Before the first commit, which a hook also sees, everything is new.
        revision = _git(top, "hash-object", "-t", "tree", os.devnull).decode().strip()
    patch = _git(top, "diff", *options, *prefixes, "--end-of-options", revision, "--")
    changes = changes_in_patch(patch, top)
    untracked = _git(top, "ls-files", "--others", "--exclude-standard", "-z")
    for name in filter(None, untracked.decode(errors="surrogateescape").split("\0")):
        changes.files[absolute(top / name)] = None
    return changes


def _git(folder: Path, *arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise InputError(f"--diff: git says: {cause}")
    return done.stdout
