"""The part of a runtime's file that the emit checks need.

It lacks comments, and the bodies of functions that have nothing to do with OMPT. That is most of
the text, so it is quicker to read, and most edits leave it as it was.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import punctuation
from typing import NamedTuple

from ompt_lint.languages import is_header
from ompt_lint.source.c.text import blanked_comments, blanked_strings, has_raw_string
from ompt_lint.source.file import SourceFile
from ompt_lint.source.sieve import matching
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.runtimes import RuntimeProfile

_BRACE = re.compile("[{}]")
_BLANK_FOR_PUNCTUATION = dict.fromkeys(map(ord, punctuation.replace("_", "")), " ")
_CALLED = re.compile(r"\b(\w++)\s*\((?!\s*\*)")  # Not the type in `void (*f)()`.
_DIRECTIVE = re.compile(r"\n[ \t]*#[ \t]*(\w*)")
_DEFINING = re.compile(r"#[ \t]*(?:define|include)\b(?:.*\\\n)*.*")
# The second form is the rest of a macro, after its last semicolon.
_DIRECTIVE_LINE = re.compile(r"\n[ \t]*#(?:.*\\\n)*.*|\A(?:.*\\\n)+.*")
_NESTING = {"if": 1, "ifdef": 1, "ifndef": 1, "endif": -1}
# Callers matter as far as a helper or a wrapper can stand between them and OMPT code.
_CALLER_ROUNDS = 3
_MAX_WRAPPER_LINES = 30


class Excerpt(NamedTuple):
    """Columns are as in the file. `lines` has the file's number of each line."""

    file: SourceFile
    lines: Sequence[int]


class _Body(NamedTuple):
    """`text[start:end]` are the lines between a function's braces."""

    head: str
    start: int
    end: int

    @property
    def names(self) -> list[str]:
        """The function's name is among them."""
        return _CALLED.findall(self.head)


def excerpt_of(workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags) -> Excerpt:
    """Call it through `workspace.memo`. A header stays whole, since its includers read it too."""
    file = workspace.read(path)
    if is_header(path) or has_raw_string(file.text):
        return Excerpt(file, range(1, len(file.lines) + 1))
    text = blanked_comments(file.text)
    macros = telling_macros(workspace, path, profile, flags)
    parts, done = [], 0
    for body in _unrelated(text, profile, macros):
        parts += [text[done : body.start], "\n" * text.count("\n", body.start, body.end)]
        done = body.end
    lines = list(map(str.rstrip, "".join([*parts, text[done:]]).split("\n")))
    kept = [n for n, line in enumerate(lines) if line or (n and lines[n - 1][-1:] == "\\")] or [0]
    text = "\n".join(map(lines.__getitem__, kept))
    return Excerpt(SourceFile(path, text), [n + 1 for n in kept])


def telling_macros(
    workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags
) -> set[str]:
    """The macros to expand. They depend on none of the file but its #define and #include lines."""
    lines = _DEFINING.findall(workspace.read(path).code)
    text = "\n".join(" ".join(line.replace("\\\n", " ").split()) for line in lines)
    return workspace.through(SourceFile(path, text), _telling_macros, profile, flags)


def _telling_macros(
    workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags
) -> set[str]:
    from ompt_lint.source.emit.macros import macros_to_expand, visible_macros

    return macros_to_expand(visible_macros(workspace, path, flags), profile)


def _unrelated(text: str, profile: RuntimeProfile, macros: set[str]) -> list[_Body]:
    signs = matching(f"{profile.return_addresses.loaded_by}|{profile.suspends_the_task}")
    words = {*macros, *profile.words, *profile.functions, "enter_frame", "exit_frame"}
    related, others = [], []
    for body in _bodies(blanked_strings(text)):
        code = body.head + text[body.start : body.end]
        if "ompt" in code.lower() or signs(used := _words(code)):
            related.append(body)
        else:
            others.append((body, used))
    words |= {name for body in related for name in body.names}
    for _ in range(_CALLER_ROUNDS):
        callers = [body for body, used in others if not used.isdisjoint(words)]
        others = [(body, used) for body, used in others if used.isdisjoint(words)]
        wrappers = (b for b in callers if text.count("\n", b.start, b.end) <= _MAX_WRAPPER_LINES)
        words = {name for body in wrappers for name in body.names}
    return [body for body, _ in others]


def _words(code: str) -> set[str]:
    return set(code.translate(_BLANK_FOR_PUNCTUATION).split())


def _bodies(shape: str) -> Iterator[_Body]:
    """Those that are laid out as usual: `) {` ends a line, and the `}` starts one."""
    opened: list[int] = []
    done = 0
    for brace in _BRACE.finditer(shape):
        end = brace.start()
        if brace[0] == "{":
            opened.append(end)
        elif opened and (start := opened.pop()) >= done and shape[end - 1] == "\n":
            previous = max(shape.rfind(";", done, start), shape.rfind("}", done, start), done)
            head = _DIRECTIVE_LINE.sub("", shape[previous:start])
            first = shape.find("\n", start) + 1
            is_usual = head.rstrip().endswith(")") and not shape[start + 1 : first].strip()
            if is_usual and _is_self_contained(shape[first - 1 : end]):
                yield _Body(head, first, end)
                done = end


def _is_self_contained(code: str) -> bool:
    """Whether its directives do nothing but choose among its own lines."""
    depth = 0
    for name in _DIRECTIVE.findall(code):
        depth += _NESTING.get(name, 0)
        is_branch = name in _NESTING or (depth > 0 and name.startswith("el"))
        if depth < 0 or not (is_branch or name in ("pragma", "error")):
            return False
    return depth == 0
