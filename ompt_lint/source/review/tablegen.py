"""The attributes and diagnostics that clang's TableGen files define."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.source.c.tokens import Token, closing_index, code_tokens, split_at
from ompt_lint.source.review.conventions import profile
from ompt_lint.source.workspace import Workspace

_CODE_BLOCK = re.compile(r"\[\{.*?\}\]", re.DOTALL)
_DIAGNOSTIC_CLASSES = ("Error", "Warning", "Extension", "ExtWarn", "Note", "Remark")
_FORMAT_PART = re.compile(r"%%|%[a-z_]*(?:<\w*>)?(\{|\d)|\{|\}(\d(?:,\d)*)?")
_SPELLINGS = re.compile(r'\b(?:GNU|GCC|Clang|ClangGCC|CXX11|C23|Declspec)<(?:"\w*", *)?"(\w+)"')


@dataclass(frozen=True)
class Record:
    name: Token
    tokens: list[Token]

    def field(self, name: str) -> list[Token]:
        """The value of `let name = ...;`."""
        for index, token in enumerate(self.tokens[1:-1], 1):
            if token.text == name and self.tokens[index - 1].text == "let":
                return split_at(self.tokens[index + 2 :], ";")[0]
        return []


@dataclass(frozen=True)
class Diagnostic:
    """It always reads `least` arguments, and up to `most` by the choices that it makes."""

    name: Token
    component: str
    text: str
    least: int
    most: int


def records(text: str) -> Iterator[Record]:
    tokens = code_tokens(_CODE_BLOCK.sub(lambda block: " " * len(block[0]), text))
    for index, token in enumerate(tokens[:-1]):
        if token.text == "def":
            ends = (at for at in range(index, len(tokens)) if tokens[at].text in ("{", ";"))
            end = next(ends, len(tokens) - 1)
            if tokens[end].text == "{":
                end = closing_index(tokens, end) or end
            yield Record(tokens[index + 1], tokens[index + 2 : end + 1])


def diagnostics_in(workspace: Workspace, path: Path) -> list[Diagnostic]:
    match = re.fullmatch(profile()["diagnostics_files"], path.name)
    if not match:
        return []
    found, substitutions = [], {}
    for record in records(workspace.read(path).text):
        header = [token.text for token in record.tokens]
        if len(header) < 5 or ">" not in header:
            continue
        pieces = record.tokens[3 : header.index(">")]
        if not pieces or any(piece.kind != "string" for piece in pieces):
            continue  # it borrows another record's text
        text = "".join(piece.text[1:-1] for piece in pieces).replace('\\"', '"')
        if header[1] == "TextSubstitution":
            substitutions[record.name.text] = text
        elif header[1] in _DIAGNOSTIC_CLASSES:
            least, most = argument_counts(text)
            text = re.sub(r"%sub\{(\w+)\}", lambda use: substitutions.get(use[1], ""), text)
            found.append(Diagnostic(record.name, match[1], text, least, most))
    return found


def argument_counts(text: str) -> tuple[int, int]:
    depth = least = most = 0
    substitution_depth = None
    for part in _FORMAT_PART.finditer(text):
        if part[0] == "%sub{":
            substitution_depth = depth
        depth += part[0].endswith("{") - part[0].startswith("}")
        numbers = [int(digit) + 1 for digit in re.findall(r"\d", part[1] or part[2] or "")]
        most = max([most, *numbers])
        if part[0].startswith("}") and substitution_depth == depth:
            substitution_depth = None  # its own choices may leave these arguments unread
        elif depth == 0:
            least = max([least, *numbers])
    return least, most


def tree_diagnostics(workspace: Workspace, root: Path) -> dict[str, Diagnostic]:
    folder = root / profile()["definitions_folder"]
    files = (workspace.memo(diagnostics_in, folder / name) for name in workspace.entries(folder))
    return {diagnostic.name.text: diagnostic for file in files for diagnostic in file}


def attribute_spellings(workspace: Workspace, root: Path) -> frozenset[str]:
    file = workspace.find(root / profile()["definitions_folder"] / profile()["attributes_file"])
    return frozenset(_SPELLINGS.findall(file.text) if file else ())
