"""A change, from a patch or a git revision, as the text that each file had before it."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from unidiff.patch import Hunk

from ompt_lint.engine.discovery import discover
from ompt_lint.engine.git import Repository
from ompt_lint.engine.patch import NO_FILE, Entry, entries_of
from ompt_lint.errors import InputError
from ompt_lint.languages import language_of
from ompt_lint.source.bounds import real_path
from ompt_lint.source.file import SourceFile, as_text, decoded_text

_MERGE = re.compile(r"\Acommit ([0-9a-f]{7,64})\b.*\nMerge: ([0-9a-f]{7,64}) ")
_COMBINED = re.compile(r"^diff --(cc|combined) ", re.MULTILINE)
# A line's text, and its number in the file as it is now, or the number of its successor.
Lines = list[tuple[str, int]]


@dataclass
class Changes:
    """By absolute path: the lines before the change, or None where there was no file.

    `mismatches` has a line of each file that is not as the patch leaves it. `unseen` says why
    the change to a file or a submodule is not known. `strays` lie outside the patch's checkout.
    """

    files: dict[Path, Lines | None] = field(default_factory=dict)
    mismatches: dict[Path, int] = field(default_factory=dict)
    unseen: dict[Path, str] = field(default_factory=dict)
    strays: set[Path] = field(default_factory=set)
    submodules: set[Path] = field(default_factory=set)

    @property
    def texts_before(self) -> dict[Path, str | None]:
        return {
            path: None if lines is None else "\n".join(text for text, _ in lines)
            for path, lines in self.files.items()
        }

    def lines_now(self, path: Path, line_before: int) -> range:
        """Where a line stands now, or the lines that replaced it."""
        if not (lines := self.files.get(path)):
            return range(line_before, line_before + 1)
        start = lines[line_before - 1][1]
        later = (number for _, number in lines[line_before:] if number > start)
        return range(start, next(later, sys.maxsize))

    def update(self, other: "Changes") -> None:
        self.files |= other.files
        self.mismatches |= other.mismatches
        self.unseen |= other.unseen
        self.submodules |= other.submodules

    def add_new(self, path: Path) -> None:
        """A file, or all under a folder."""
        is_folder = path.is_dir() and not path.is_symlink()
        self.files |= dict.fromkeys(discover([path]).files if is_folder else [path])

    def undo(self, patch: Sequence[Hunk], old: Path | None, new: Path | None) -> None:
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

    def undo_binary(self, entry: Entry, old: Path, new: Path | None, folder: Path) -> None:
        """git shows no lines of a file marked `binary` or `-diff`, but names its old content."""
        now = _lines_of(new) if new else []
        if not now and not language_of(old):
            return
        content = None
        with suppress(InputError):
            content = Repository(folder).blob(entry.old_id) if entry.old_id else None
        if content is None:
            self.unseen[new or old] = "the patch leaves out its lines; make it with --text"
            return
        if new and (not now or content == new.read_bytes()):
            self.mismatches.setdefault(new, 1)
        before = decoded_text(content).split("\n")
        lines = [
            (before[index], min(first + index - start, last) + 1)
            for _, start, end, first, last in SequenceMatcher(None, before, now).get_opcodes()
            for index in range(start, end)
        ]
        self.files |= dict.fromkeys(filter(None, (new, old)), lines)

    def undo_submodule(self, path: Path, old_commit: str | None, new_commit: str = "") -> None:
        is_newest = path not in self.submodules
        self.submodules.add(path)
        try:
            if not (path / ".git").exists():
                self.unseen[path] = "this submodule has changed, and is not checked out"
            elif is_newest and not Repository(path).head().startswith(new_commit):
                self.unseen[path] = "this submodule is not at the commit that the change gives it"
            elif old_commit:
                self.update(changes_since(old_commit, path))
            else:
                self.add_new(path)
        except InputError as error:
            self.unseen[path] = error.cause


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
        return changes_in_patch(Repository(folder).diff(merge[2], merge[1]), folder)
    if _COMBINED.search(text):
        advice = "give the diff against one parent, as from 'git show --first-parent'"
        raise InputError(f"a merge's combined diff leaves changes out; {advice}", "patch")
    entries = list(entries_of(text))
    if patch.strip() and not entries:
        raise InputError("not a unified diff", "patch")
    roots = [folder, *(parent for parent in folder.parents if (parent / ".git").exists())][:2]

    def located(written: str) -> Path | None:
        if "\0" in written:
            raise InputError("a file's name holds a NUL byte", "patch")
        name = Path(written)
        readings = [Path(*name.parts[1:]), name] if name.parts[1:] else [name]
        places = [root / reading for root in roots for reading in readings]
        beside = (place for place in places if place.parent.is_dir())
        found = next(filter(Path.exists, places), None) or next(beside, places[0])
        return None if written == NO_FILE else real_path(found.parent) / found.name

    changes = Changes()
    # `git log` lists the newest commit first, and a series of mails the oldest.
    for entry in entries if text.startswith("commit ") else reversed(entries):
        old, new = located(entry.old), located(entry.new)
        # `diff -u old/a.c new/a.c` names one file twice.
        old = new if old and new and old.exists() else old
        if new and not any(new.is_relative_to(root.resolve()) for root in roots):
            changes.strays.add(new)
        if entry.kind == "text":
            changes.undo(entry.hunks, old, new)
        elif entry.kind == "binary" and old:
            changes.undo_binary(entry, old, new, folder)
        elif entry.kind == "submodule" and new and _is_below(new, roots):
            changes.undo_submodule(new, entry.old_id if old else None, entry.new_id)
        elif new:
            changes.files[new] = None
    return changes


def _is_below(path: Path, roots: Sequence[Path]) -> bool:
    return any(root.resolve() in real_path(path).parents for root in roots)


def changes_around(revision: str, paths: Sequence[Path]) -> Changes:
    """Of each repository that holds some of the paths. An outer one speaks for those inside it."""
    folders = {(path if path.is_dir() else path.parent).resolve() for path in paths}
    tops = {Repository(folder).top for folder in folders if folder.is_dir()}
    changes = Changes()
    for top in sorted(tops):
        if tops.isdisjoint(top.parents):
            changes.update(changes_since(revision, top))
    return changes


def changes_since(revision: str, folder: Path) -> Changes:
    """The working tree against `revision`, with its submodules.

    Untracked files count as new, and so do those of a nested repository that is no submodule.
    """
    repository = Repository(folder)
    changes = changes_in_patch(repository.diff(revision), repository.top)
    for path in repository.submodules():
        is_checked_out = (path / ".git").exists() and _is_below(path, [repository.top])
        if is_checked_out and path not in changes.submodules:
            changes.undo_submodule(path, "HEAD")
    for path in repository.untracked():
        changes.add_new(path)
    return changes
