"""One source file of a tool, with all the macros of its tree expanded."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from ompt_lint.source.conditions import Segment, defining, segments_of
from ompt_lint.source.file import mentions_ompt
from ompt_lint.source.includes import closure_of, macros_of
from ompt_lint.source.logic import spelling
from ompt_lint.source.macros import Macro
from ompt_lint.source.tokens import Token
from ompt_lint.source.values import Flow
from ompt_lint.source.variants import Variant, distinct_functions, variants
from ompt_lint.source.workspace import Flags, Workspace


class Program:
    """Get one through `workspace.memo(Program, path, flags)`; the constructor does the reading."""

    def __init__(self, workspace: Workspace, path: Path, flags: Flags) -> None:
        self.file = workspace.read(path)
        self.segments = workspace.memo(segments_of, path)
        self.closure = closure_of(workspace, path, flags.include_dirs)
        self.headers = [workspace.read(header) for header in self.closure.paths[1:]]
        self._own_macros = workspace.memo(macros_of, path)
        self._macros = [
            *_defined_by_flags(flags.defines),
            *(m for file in self.headers for m in workspace.memo(macros_of, file.path, keep=True)),
        ]

    @cached_property
    def variants(self) -> list[Variant]:
        names = {macro.name for macro in (*self._macros, *self._own_macros)}
        preferred = defining({"__cplusplus": self.file.language == "c++"})
        return list(variants(self.segments, self._matters, preferred, self._macros, names))

    def _matters(self, segment: Segment) -> bool:
        text = self.file.text[segment.tokens[0].offset : segment.tokens[-1].end]
        uses_macro = (macro.name in text for macro in self._own_macros if macro.function_like)
        return mentions_ompt(text) or "omp" in text or any(uses_macro)

    @cached_property
    def configurations(self) -> list[list[Flow]]:
        """The definitions and prototypes of each variant."""
        return distinct_functions(self.variants, Flow)

    @cached_property
    def functions(self) -> list[Flow]:
        return list(dict.fromkeys(flow for flows in self.configurations for flow in flows))

    @cached_property
    def declarations(self) -> list[tuple[Token, ...]]:
        items = (item.tokens for variant in self.variants for item in variant.declarations)
        return list(dict.fromkeys(items))

    @cached_property
    def typedefs(self) -> dict[str, str]:
        found = {}
        for first, *rest in self.declarations:
            if first.text == "typedef" and len(rest) > 1:
                found[rest[-1].text] = spelling(rest[:-1])
            elif first.text == "using" and len(rest) > 2 and rest[1].text == "=":
                found[rest[0].text] = spelling(rest[2:])
        return found


def _defined_by_flags(defines: Sequence[str]) -> Iterator[Macro]:
    for define in defines:
        name, equals, value = define.partition("=")
        directive = Token("directive", f"#define {name} {value if equals else 1}", 0)
        if macro := Macro.defined_by(directive):
            yield macro
