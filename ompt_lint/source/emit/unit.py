"""One source file of a runtime: its functions in every configuration, and what it includes."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path

from ompt_lint.source.c.functions import Function, Parameter
from ompt_lint.source.c.logic import Condition, atoms, spelling
from ompt_lint.source.c.preprocess.conditions import Segment, brace_surplus
from ompt_lint.source.c.preprocess.configurations import defining
from ompt_lint.source.c.preprocess.macros import Expanded, Macro
from ompt_lint.source.c.preprocess.source import Preprocessed
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.variants import Variant, distinct_functions, variants
from ompt_lint.source.emit.excerpt import excerpt_of, telling_macros
from ompt_lint.source.emit.macros import emitting_macros, visible_macros
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.file import mentions_ompt
from ompt_lint.source.sieve import matching
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.runtimes import RuntimeProfile

_NAME = re.compile(r"\w+")
_ALIAS = r"#\s*define\s+(?!ompt_)\w+\s[\s(]*ompt_\w+[\s)]*(?:/[/*].*)?"


class Unit(Preprocessed):
    """Get one through `workspace.memo(Unit, path, profile, flags)`."""

    def __init__(
        self, workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags
    ) -> None:
        super().__init__(workspace, path, flags, lambda header: header.mentions_ompt)
        self.profile = profile
        self.all_macros = [*self.macros, *self.header_macros]
        self._telling_macros = telling_macros(workspace, path, profile, flags)

    @cached_property
    def variants(self) -> list[Variant]:
        emitting = self._telling_macros
        aliases = matching(_ALIAS)({macro.directive.text for macro in self.all_macros})
        expanded = emitting | {m.name for m in self.all_macros if m.directive.text in aliases}
        macros = [macro for macro in self.header_macros if macro.name in expanded]
        switched_on = defining(dict.fromkeys(self.profile.switches, True))

        def matters(segment: Segment) -> bool:
            text = self.text_of(segment)
            is_ompt = any(map(mentions_ompt, (text, *atoms(segment.condition))))
            return is_ompt or any(name in text for name in emitting)

        return list(variants(self.segments, self.choose(matters, switched_on), macros, expanded))

    def as_defined(self, function: Emitter, token: Token) -> tuple[Token, str]:
        """A token and its function's name. A macro that defines functions stands for them all."""
        body = function.function.body or ()
        if not isinstance(token, Expanded) or not isinstance(body[0], Expanded):
            return token, function.name
        used = _NAME.match(self.file.text, token.offset)
        twins = [each for each in body if each == token]
        index = next((index for index, each in enumerate(twins) if each is token), 0)
        for macro in (each for each in self.macros if used and each.name == used[0]):
            if written := [each for each in macro.body if each.text == token.text][index:]:
                return written[0], macro.name
        return token, function.name

    @cached_property
    def conditions(self) -> set[Condition]:
        return {segment.condition for segment in self.segments}

    @cached_property
    def brace_surplus(self) -> Counter[Condition]:
        return brace_surplus(self.segments)

    @cached_property
    def configurations(self) -> list[list[Emitter]]:
        """The function definitions of each variant."""
        constants = _constants(self.variants)
        all_functions = distinct_functions(
            self.variants, lambda function: Emitter(function, self.profile, constants=constants)
        )
        return [[f for f in group if f.function.body is not None] for group in all_functions]

    @cached_property
    def functions(self) -> list[Emitter]:
        return list(dict.fromkeys(f for functions in self.configurations for f in functions))

    @cached_property
    def words(self) -> set[str]:
        """Those of its functions and its macros' bodies."""
        return set().union(*(each.words for each in (*self.functions, *self.macro_bodies)))

    def matching(self, pattern: str) -> set[str]:
        return matching(pattern)(self.words)

    @cached_property
    def fully_built(self) -> list[Emitter]:
        """The functions as builds with all of OMPT compile them."""
        switched_on = defining(dict.fromkeys(self.profile.switches, True)).items()
        groups = zip(self.variants, self.configurations, strict=True)
        full = (group for variant, group in groups if switched_on <= variant.configuration.items())
        return list(dict.fromkeys(function for group in full for function in group))

    @cached_property
    def macro_bodies(self) -> list[Emitter]:
        bodies = []
        for macro in self.macros:
            if mentions_ompt(macro.directive.text) and _is_balanced(macro):
                params = tuple(Parameter((), Token("name", name, 0)) for name in macro.params)
                body = (*macro.body, Token("punct", ";", macro.directive.end))
                function = Function(macro.name_token, (), params, (), body, ())
                bodies.append(Emitter(function, self.profile, is_macro=True))
        return bodies


def may_emit(workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags) -> bool:
    """A test on the text alone, which is wrong only towards yes."""
    text = workspace.read(path).text
    if "ompt_callback_" in text:
        return True
    return any(
        name in text for name in emitting_macros(visible_macros(workspace, path, flags), profile)
    )


def _constants(variants: list[Variant]) -> dict[str, str]:
    """The constants outside functions that stand for the same OMPT name in every variant."""
    values: dict[str, set[str]] = {}
    for tokens in (item.tokens for variant in variants for item in variant.declarations):
        if len(tokens) > 3 and tokens[-2].text == "=" and "const" in spelling(tokens[:-3]):
            values.setdefault(tokens[-3].text, set()).add(tokens[-1].text)
    unique = {name: texts.pop() for name, texts in values.items() if len(texts) == 1}
    return {name: text for name, text in unique.items() if text.startswith("ompt_")}


def _is_balanced(macro: Macro) -> bool:
    texts = [token.text for token in macro.body]
    return texts.count("{") == texts.count("}")


def emitters_of(
    workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags
) -> dict[str, dict[str, int]]:
    """Each function that emits, with its events and the line of a site of each."""
    if not may_emit(workspace, path, profile, flags):
        return {}
    excerpt = workspace.memo(excerpt_of, path, profile, flags)
    emitters = workspace.through(excerpt.file, _emitters, profile, flags)
    return {
        name: {event: excerpt.lines[line - 1] for event, line in events.items()}
        for name, events in emitters.items()
    }


def _emitters(
    workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags
) -> dict[str, dict[str, int]]:
    unit = workspace.memo(Unit, path, profile, flags)
    emitters: dict[str, dict[str, int]] = {}
    for function in unit.functions:
        for site in function.sites:
            line, _ = unit.file.position(site.event.offset)
            emitters.setdefault(function.name, {})[site.event.text] = line
    return emitters
