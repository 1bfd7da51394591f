"""The enumerations that a file defines."""

import re
from pathlib import Path

from msgspec import Struct

from ompt_lint.source.c.patterns import matches
from ompt_lint.source.c.tokens import split_at, tokenize
from ompt_lint.source.workspace import Workspace

_HEAD = re.compile(r"(?P<scoped>(?:class|struct) )?(?P<tag>\w*)[^(=]*")


class Enumeration(Struct, frozen=True):
    """`names` are its tag and its typedef."""

    names: tuple[str, ...]
    enumerators: frozenset[str]
    is_scoped: bool


def enumerations_in(workspace: Workspace, path: Path) -> list[Enumeration]:
    """Leaves out one whose list depends on a macro or an `#if`."""
    code = workspace.read(path).code
    tokens = tokenize(code) if "enum" in code else []
    found = []
    for match in matches("enum $...HEAD { $...ITEMS } $...AFTER;", tokens):
        items = [item for item in split_at(match.bindings["ITEMS"]) if item]
        is_plain = all(len(item) == 1 or item[1].text == "=" for item in items)
        has_directive = any(token.kind == "directive" for token in match.bindings["ITEMS"])
        if (head := _HEAD.fullmatch(match.text("HEAD"))) and is_plain and not has_directive:
            is_typedef = tokens[match.start - 1].text == "typedef"
            names = filter(None, [head["tag"], *match.text("AFTER").split()[:is_typedef]])
            values = frozenset(item[0].text for item in items)
            found.append(Enumeration(tuple(names), values, bool(head["scoped"])))
    return found
