"""Reads a unified diff. unidiff reads the hunks; git's headers are read here, because it takes
the folder `plan b` for the start of the second name."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from unidiff.errors import UnidiffParseError
from unidiff.patch import Hunk, PatchSet

from ompt_lint.errors import InputError

NO_FILE = "/dev/null"
_SECTION = re.compile(r"^(?=diff --git |Submodule .+ [0-9a-f]{7,}\.\.)", re.MULTILINE)
_GIT_HEADER = re.compile(
    r"diff --git (?P<names>.*)\n"
    r"(?P<lines>(?:(?:old|new|deleted|(?:dis)?similarity|rename|copy|index) .*\n)*)"
    r"(?P<binary>Binary files .* differ\n|GIT binary patch\n)?"
)
_IDS = re.compile(r"^index ([0-9a-f]+)\.\.([0-9a-f]+)", re.MULTILINE)
_MODE = re.compile(r"^(?:index \S+|new(?: file)? mode) (\d{6})$", re.MULTILINE)
_NEW_NAME = re.compile(r"^(?:rename|copy) to (.*)", re.MULTILINE)
_SUBPROJECT = re.compile(r"Subproject commit ([0-9a-f]{40,64})(-dirty)?\n")
_SUBMODULE_LOG = re.compile(r"Submodule (.+) ([0-9a-f]{7,})\.\.\.?([0-9a-f]{7,})")
_LINK = "120000"


class Entry(NamedTuple):
    """What a patch says of one file. Only text has hunks; the others have git's ids, if given."""

    old: str
    new: str
    kind: Literal["text", "binary", "submodule", "link"] = "text"
    hunks: Sequence[Hunk] = ()
    old_id: str = ""
    new_id: str = ""


def entries_of(text: str) -> Iterator[Entry]:
    for section in _SECTION.split(text):
        if log := _SUBMODULE_LOG.match(section):
            old = f"a/{log[1]}" if log[2].strip("0") else NO_FILE
            new = f"b/{log[1]}" if log[3].strip("0") else NO_FILE
            yield Entry(old, new, "submodule", (), log[2], log[3])
        header = _GIT_HEADER.match(section)
        entries = _plain_entries(section[header.end() :] if header else section)
        if header:
            has_hunks = entries and section.startswith("--- ", header.end())
            yield _with_header(entries.pop(0) if has_hunks else _named_by(header), header)
        yield from entries


def _plain_entries(text: str) -> list[Entry]:
    try:
        files = PatchSet(text)
    except UnidiffParseError as error:
        raise InputError(f"not a unified diff: {str(error).strip()}", "patch") from error
    return [
        Entry(
            _unquoted(file.source_file),
            _unquoted(file.target_file),
            "binary" if file.is_binary_file else "text",
            list(file),
        )
        for file in files
    ]


def _named_by(header: re.Match[str]) -> Entry:
    """Names may hold spaces. The two are as long as each other, unless the file was renamed."""
    names, lines = header["names"], header["lines"]
    middle = len(names) // 2
    if renamed := _NEW_NAME.search(lines):
        middle = names.rfind(" ", 0, len(names) - len(renamed[1]))
    old = NO_FILE if "new file mode" in lines else _unquoted(names[:middle])
    new = NO_FILE if "deleted file mode" in lines else _unquoted(names[middle + 1 :])
    return Entry(old, new)


def _with_header(entry: Entry, header: re.Match[str]) -> Entry:
    lines = [line for hunk in entry.hunks for line in hunk]
    commits = [match[1] for line in lines if (match := _SUBPROJECT.fullmatch(line.value))]
    if commits and len(commits) == len(lines):
        return Entry(entry.old, entry.new, "submodule", (), commits[0], commits[-1])
    if _LINK in _MODE.findall(header["lines"]):
        return Entry(entry.old, entry.new, "link")
    if header["binary"]:
        ids = _IDS.search(header["lines"])
        return Entry(entry.old, entry.new, "binary", (), *(ids.groups() if ids else ("", "")))
    return entry


def _unquoted(name: str) -> str:
    """git writes an unusual name as a C string of bytes."""
    if not name.startswith('"'):
        return name
    try:
        escaped = name[1:-1].encode(errors="surrogateescape").decode("unicode_escape")
        return escaped.encode("latin-1").decode(errors="surrogateescape")
    except UnicodeError as error:
        raise InputError(f"the name {name} is not quoted as git does it", "patch") from error
