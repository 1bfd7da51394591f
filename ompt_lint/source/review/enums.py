"""The enumerations that a file defines."""

from dataclasses import dataclass
from pathlib import Path

from ompt_lint.source.c.tokens import closing_index, split_at, tokenize
from ompt_lint.source.workspace import Workspace


@dataclass(frozen=True)
class Enumeration:
    """`names` are its tag and its typedef."""

    names: tuple[str, ...]
    enumerators: frozenset[str]
    is_scoped: bool


def enumerations_in(workspace: Workspace, path: Path) -> list[Enumeration]:
    """Leaves out one whose list depends on a macro or an `#if`."""
    text = workspace.read(path).text
    tokens = (
        [token for token in tokenize(text) if token.kind != "comment"] if "enum" in text else []
    )
    found = []
    for index in (at for at, token in enumerate(tokens) if token.text == "enum"):
        head = [token.text for token in tokens[index + 1 : index + 12]]
        if "{" not in head or {";", "(", ")", "="} & set(head := head[: head.index("{")]):
            continue
        opening = index + len(head) + 1
        close = closing_index(tokens, opening) or opening
        inside = tokens[opening + 1 : close]
        items = [item for item in split_at(inside) if item]
        is_plain = all(len(item) == 1 or item[1].text == "=" for item in items)
        if not items or not is_plain or any(token.kind == "directive" for token in inside):
            continue
        is_scoped = head[:1] in (["class"], ["struct"])
        names = [name for name in head[is_scoped:][:1] if name != ":"]
        if tokens[index - 1].text == "typedef":
            names += [token.text for token in tokens[close + 1 : close + 2]]
        found.append(
            Enumeration(tuple(names), frozenset(item[0].text for item in items), is_scoped)
        )
    return found
