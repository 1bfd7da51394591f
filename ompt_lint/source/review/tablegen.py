"""The attributes and diagnostics that clang's TableGen files define."""

import re
from pathlib import Path

from msgspec import Struct

from ompt_lint.source.c.patterns import matches
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.review.conventions import profile
from ompt_lint.source.workspace import Workspace
from ompt_lint.source.written import Written

_FORMAT_PART = re.compile(r"%%|%sub\{\w+\}[\d,]*|%[a-z_]*(?:<\w*>)?[{\d]|\{|\}(?:\d(?:,\d)*)?")


class Diagnostic(Struct, frozen=True):
    """It always reads `least` arguments, and up to `most` by the choices that it makes."""

    name: Token
    component: str
    text: str
    least: int
    most: int


def diagnostics_in(workspace: Workspace, path: Path) -> list[Diagnostic]:
    match = re.fullmatch(profile()["diagnostics_files"], path.name)
    if not match:
        return []
    found, substitutions = [], {}
    for record in matches("def $NAME: $CLASS<$...TEXT>", workspace.memo(Written, path).tokens):
        name, pieces = record.tokens[1], record.bindings["TEXT"]
        if not pieces or any(piece.kind != "string" for piece in pieces):
            continue  # it borrows another record's text
        text = "".join(piece.text[1:-1] for piece in pieces).replace('\\"', '"')
        if record.text("CLASS") == "TextSubstitution":
            substitutions[name.text] = text
        elif record.text("CLASS") in profile()["diagnostic_classes"]:
            least, most = argument_counts(text)
            text = re.sub(r"%sub\{(\w+)\}", lambda use: substitutions.get(use[1], ""), text)
            found.append(Diagnostic(name, match[1], text, least, most))
    return found


def argument_counts(text: str) -> tuple[int, int]:
    depth = least = most = 0
    for part in _FORMAT_PART.finditer(text):
        depth += part[0].endswith("{") - part[0].startswith("}")
        numbers = [int(digit) + 1 for digit in re.findall(r"\d(?!\w*[>}])", part[0])]
        most = max([most, *numbers])
        # A substitution's own choices may leave its arguments unread.
        if depth == 0 and not part[0].startswith("%sub{"):
            least = max([least, *numbers])
    return least, most


def tree_diagnostics(workspace: Workspace, root: Path) -> dict[str, Diagnostic]:
    folder = root / profile()["definitions_folder"]
    files = (workspace.memo(diagnostics_in, folder / name) for name in workspace.entries(folder))
    return {diagnostic.name.text: diagnostic for file in files for diagnostic in file}


def attribute_spellings(workspace: Workspace, root: Path) -> frozenset[str]:
    file = workspace.find(root / profile()["definitions_folder"] / profile()["attributes_file"])
    return frozenset(re.findall(profile()["spelling"], file.text) if file else ())
