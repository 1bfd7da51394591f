"""A change, from a patch or a git revision, as the text that each file had before it."""

import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

from ompt_lint.engine.discovery import absolute
from ompt_lint.errors import InputError
from ompt_lint.source.file import SourceFile, as_text

_MERGE = re.compile(r"\Acommit ([0-9a-f]{7,64})\b.*\nMerge: ([0-9a-f]{7,64}) ")
_COMBINED = re.compile(r"^diff --(cc|combined) ", re.MULTILINE)
_NO_FILE = "/dev/null"
_DIFF = (
    *("diff", "-U0", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative"),
    *("--src-prefix=a/", "--dst-prefix=b/", "--end-of-options"),
)
# A line's text, and its number in the file as it is now, or the number of its successor.
Lines = list[tuple[str, int]]


@dataclass
class Changes:
    """By absolute path: the lines before the change, or None where there was no file.

    `mismatches` has a line of each file that is not as the patch leaves it.
    """

    files: dict[Path, Lines | None] = field(default_factory=dict)
    mismatches: dict[Path, int] = field(default_factory=dict)

    @property
    def texts_before(self) -> dict[Path, str | None]:
        return {
            path: None if lines is None else "\n".join(text for text, _ in lines)
            for path, lines in self.files.items()
        }

    def line_now(self, path: Path, line_before: int) -> int:
        lines = self.files.get(path)
        return lines[line_before - 1][1] if lines else line_before

    def undo(self, patch: PatchedFile, old: Path | None, new: Path | None) -> None:
        """A renamed file counts as having had its old text under both names."""
        lines: Lines = [("", 1)]
        if new:
            now = self.files.get(new) or [(text, n) for n, text in enumerate(_lines_of(new), 1)]
            for line in (line for hunk in patch for line in hunk if line.is_added):
                number = line.target_line_no or 0
                if number > len(now) or _visible(now[number - 1][0]) != _visible(line.value):
                    self.mismatches.setdefault(new, number)
            lines = list(now)
        for hunk in reversed(patch):
            start = hunk.target_start - bool(hunk.target_length)
            replaced = lines[start : start + hunk.target_length]
            position = lines[start][1] if start < len(lines) else start
            restored: Lines = []
            for line in hunk:
                if line.is_removed:
                    restored.append((as_text(line.value.rstrip("\n")), position))
                elif line.target_line_no and line.target_line_no - start <= len(replaced):
                    kept = replaced[line.target_line_no - start - 1]
                    restored += [kept] if line.is_context else []
                    position = kept[1] + 1
            lines[start : start + hunk.target_length] = restored
        for path in filter(None, (new, old)):
            self.files[path] = lines if old else None


def _lines_of(path: Path) -> list[str]:
    with suppress(InputError):  # If it is a source file, its check names the cause.
        return SourceFile.read(path).lines
    return []


def _visible(line: str) -> bytes:
    """A patch and a file may differ in line ends, BOM and how stray bytes were decoded."""
    return line.encode("ascii", "ignore").strip()


def changes_in_patch(patch: bytes, folder: Path) -> Changes:
    """The patch's paths are relative to `folder`, or to the top of the git checkout it is in."""
    text = patch.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
    # For a merge, git shows only the hunks that differ from both parents, and often none.
    if (merge := _MERGE.match(text)) and "\ndiff --git " not in text:
        return changes_in_patch(_git(folder, *_DIFF, merge[2], merge[1], "--"), folder)
    if _COMBINED.search(text):
        advice = "give the diff against one parent, as from 'git show --first-parent'"
        raise InputError(f"a merge's combined diff leaves changes out; {advice}", "patch")
    try:
        files = PatchSet(text)
    except UnidiffParseError as error:
        raise InputError(f"not a unified diff: {str(error).strip()}", "patch") from error
    if patch.strip() and not files:
        raise InputError("not a unified diff", "patch")
    roots = [folder, *(parent for parent in folder.parents if (parent / ".git").exists())][:2]

    def located(written: str) -> Path | None:
        name = Path(_unquoted(written))
        places = [root / part for root in roots for part in (Path(*name.parts[1:]), name)]
        beside = (place for place in places if place.parent.is_dir())
        found = next(filter(Path.is_file, places), None) or next(beside, places[0])
        return None if written == _NO_FILE else absolute(found)

    changes = Changes()
    # `git log` lists the newest commit first, and a series of mails the oldest.
    for file in files if text.startswith("commit ") else reversed(files):
        old, new = located(file.source_file), located(file.target_file)
        # `diff -u old/a.c new/a.c` names one file twice.
        changes.undo(file, new if old and new and old.exists() else old, new)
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
    if revision == "HEAD" and not _git(top, "rev-list", "-1", "--ignore-missing", "HEAD"):
        # Before the first commit, which a hook also sees, everything is new.
        revision = _git(top, "hash-object", "-t", "tree", os.devnull).decode().strip()
    changes = changes_in_patch(_git(top, *_DIFF, revision, "--"), top)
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
