"""One source file of a tool, with all the macros of its tree expanded."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from ompt_lint.errors import InputError
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import Condition, conjunction, satisfy
from ompt_lint.source.c.preprocess.conditions import Segment, condition_at, segments_of
from ompt_lint.source.c.preprocess.configurations import defining, is_live
from ompt_lint.source.c.preprocess.includes import locate
from ompt_lint.source.c.preprocess.macros import Expanded, Macro
from ompt_lint.source.c.preprocess.source import Preprocessed
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.variants import Variant, distinct_functions, variants
from ompt_lint.source.project import files_naming
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.interface import load_interface
from ompt_lint.spec.runtimes import runtime_profiles

T = TypeVar("T")
_INCLUDE = re.compile(r'#\s*include\s*"(.+?)"')
_MATTERS = ("omp", "OMPT_", "typedef", "using")


class Program(Preprocessed):
    """Get one through `workspace.memo(Program, path, flags)`. Code under `#if 0` is left out."""

    def __init__(self, workspace: Workspace, path: Path, flags: Flags) -> None:
        super().__init__(workspace, path, flags, searches_project=True)
        self.header_macros = [*_event_macros(), *self.header_macros]
        if "include" in self.file.text.partition("{")[2]:
            self.segments = list(_with_fragments(workspace, path, flags, self.segments))

    @cached_property
    def macro_names(self) -> set[str]:
        return {macro.name for macro in (*self.given_macros, *self.header_macros, *self.macros)}

    @cached_property
    def variants(self) -> list[Variant]:
        preferred = defining({"__cplusplus": self.file.language == "c++"})
        macros = [*self.given_macros, *self.header_macros]
        choices = self.choose(self._matters, preferred)
        return list(variants(self.segments, choices, macros, self.macro_names))

    @cached_property
    def _used_names(self) -> set[str]:
        """Those in the code, and in the macros that it uses."""
        names = {token.text for segment in self.segments for token in segment.tokens}
        macros = [*self.given_macros, *self.header_macros, *self.macros]
        while more := {word for m in macros if m.name in names for word in m.words} - names:
            names |= more
        return names

    def _matters(self, segment: Segment) -> bool:
        defined = (Macro.defined_by(token) for token in segment.tokens)
        if all(macro and macro.name not in self._used_names for macro in defined):
            return False
        text = self.text_of(segment)
        uses_macro = (token.text in self.macro_names for token in segment.tokens)
        return is_live(segment) and (any(word in text for word in _MATTERS) or any(uses_macro))

    @cached_property
    def configurations(self) -> list[list[Flow]]:
        """The definitions and prototypes of each variant."""
        return distinct_functions(self.variants, Flow)

    @cached_property
    def functions(self) -> list[Flow]:
        return list(dict.fromkeys(flow for flows in self.configurations for flow in flows))

    @cached_property
    def definitions(self) -> list[Flow]:
        return [flow for flow in self.functions if flow.function.body is not None]

    @cached_property
    def by_name(self) -> dict[str, list[Flow]]:
        """The definitions: overloads, namesakes and #if variants."""
        found: dict[str, list[Flow]] = {}
        for flow in self.definitions:
            found.setdefault(flow.name, []).append(flow)
        return found

    @cached_property
    def every_form(self) -> list[Flow]:
        """The definitions, and those that read otherwise before their macros are expanded."""
        plain = variants(self.segments, (variant.configuration for variant in self.variants))
        same = {flow.function for flow in self.definitions}
        written = dict.fromkeys(f for v in plain for f in v.functions if f.body and f not in same)
        return [*self.definitions, *map(Flow, written)]

    @cached_property
    def declarations(self) -> list[tuple[Token, ...]]:
        items = (item.tokens for variant in self.variants for item in variant.declarations)
        return list(dict.fromkeys(items))

    @cached_property
    def parts(self) -> list[tuple[Token, ...]]:
        """The declarations, and the bodies of the functions."""
        return [*self.declarations, *(flow.function.body or () for flow in self.definitions)]

    def variants_with(self, flow: Flow | None) -> list[Variant]:
        pairs = zip(self.variants, self.configurations, strict=True)
        return [each for each, flows in pairs if not flow or flow in flows] or self.variants[:1]

    def condition_of(self, tokens: Iterable[Token]) -> Condition:
        """What holds in a build that compiles them all."""
        return conjunction(*dict.fromkeys(condition_at(self.segments, t.offset) for t in tokens))

    def can_build(self, condition: Condition, tokens: Iterable[Token]) -> bool:
        return _is_possible(conjunction(condition, self.condition_of(tokens)))


@lru_cache(maxsize=1024)
def _is_possible(condition: Condition) -> bool:
    return satisfy(condition, {}) is not None


def _with_fragments(
    workspace: Workspace, path: Path, flags: Flags, segments: list[Segment]
) -> Iterator[Segment]:
    """Puts in place what a body or an initializer includes, such as an X-macro's list."""
    opened: list[bool] = []
    for segment in segments:
        start = 0
        for index, token in enumerate(tokens := segment.tokens):
            if token.text == "{":
                opened.append(tokens[index - 1].text in (")", "="))
            elif token.text == "}":
                del opened[-1:]
            elif token.kind == "directive" and any(opened) and (name := _INCLUDE.match(token.text)):
                found = workspace.memo(locate, path.parent, name[1], flags.include_dirs)
                yield segment.holding(tokens[start : index + 1])
                for part in workspace.memo(segments_of, found) if found else ():
                    placed: list[Token] = [
                        Expanded(t.kind, t.text, token.offset) for t in part.tokens
                    ]
                    condition = conjunction(segment.condition, part.condition)
                    yield Segment(condition, [], []).holding(placed)
                start = index + 1
        if tokens[start:]:
            yield segment.holding(tokens[start:])


@cache
def _event_macros() -> list[Macro]:
    """Stand-ins for the tables of events in a runtime's omp-tools.h, which no tool's tree has."""
    events = load_interface(None).events.values()
    lines = [
        f"{name}(row)="
        + " ".join(
            f"row({event.name}, {event.signature.name}, {event.id})"
            for event in events
            if re.fullmatch(pattern, event.name)
        )
        for profile in runtime_profiles()
        for name, pattern in profile.event_macros.items()
    ]
    return list(filter(None, map(Macro.from_option, lines)))


class Project(Struct, frozen=True):
    """The other files of a tool. Each one's own check names what is wrong with it."""

    workspace: Workspace
    flags: Flags

    def programs(self, paths: Iterable[Path]) -> Iterator[Program]:
        for path in paths:
            with suppress(InputError):
                if (program := self.workspace.memo(Program, path, self.flags)).variants:
                    yield program

    def visible(self, program: Program, *words: str) -> list[Program]:
        """The file itself, then those of its headers whose text has one of the words."""
        headers = (f.path for f in program.headers if any(word in f.text for word in words))
        return [program, *self.programs(headers)]

    def nearest(
        self, program: Program, search: Callable[[Program], list[T]], *words: str
    ) -> list[T]:
        for paths in files_naming(self.workspace, program.file.path, *words):
            if found := [item for other in self.programs(paths) for item in search(other)]:
                return found
        return []
