"""One source file of a runtime: its functions in every configuration, and what it includes."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path

from ompt_lint.source.c.functions import Function, Parameter
from ompt_lint.source.c.logic import Condition, atoms, spelling
from ompt_lint.source.c.preprocess.conditions import Segment, brace_surplus
from ompt_lint.source.c.preprocess.configurations import defining
from ompt_lint.source.c.preprocess.includes import closure_of, header_macros_of
from ompt_lint.source.c.preprocess.macros import Macro, reaching
from ompt_lint.source.c.preprocess.source import Preprocessed
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.variants import Variant, distinct_functions, variants
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.emit.spelling import hint
from ompt_lint.source.file import mentions_ompt
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.runtimes import RuntimeProfile

_ALIAS = re.compile(r"#\s*define\s+(?!ompt_)\w+\s[\s(]*ompt_\w+[\s)]*(?:/[/*].*)?")


class Unit(Preprocessed):
    """Get one through `workspace.memo(Unit, path, profile, flags)`."""

    def __init__(
        self, workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags
    ) -> None:
        super().__init__(workspace, path, flags, lambda header: mentions_ompt(header.text))
        self.profile = profile
        self.all_macros = [*self.macros, *self.header_macros]

    @cached_property
    def variants(self) -> list[Variant]:
        emitting = _emitting(self.all_macros, self.profile)
        expanded = emitting | {
            m.name for m in self.all_macros if _ALIAS.fullmatch(m.directive.text)
        }
        macros = [macro for macro in self.header_macros if macro.name in expanded]
        switched_on = defining(dict.fromkeys(self.profile.switches, True))

        def matters(segment: Segment) -> bool:
            text = self.text_of(segment)
            is_ompt = any(map(mentions_ompt, (text, *atoms(segment.condition))))
            return is_ompt or any(name in text for name in emitting)

        return list(variants(self.segments, self.choose(matters, switched_on), macros, expanded))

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
    def macro_bodies(self) -> list[Emitter]:
        bodies = []
        for macro in self.macros:
            if mentions_ompt(macro.directive.text) and _is_balanced(macro):
                params = tuple(Parameter((), Token("name", name, 0)) for name in macro.params)
                body = (*macro.body, Token("punct", ";", macro.directive.end))
                function = Function(macro.name_token, (), params, (), body, ())
                bodies.append(Emitter(function, self.profile, is_macro=True))
        return bodies


def _emitting(macros: list[Macro], profile: RuntimeProfile) -> set[str]:
    return reaching(macros, hint([*profile.callbacks, *profile.flags]))


def _may_emit(workspace: Workspace, path: Path, profile: RuntimeProfile, flags: Flags) -> bool:
    """A test on the text alone, which is wrong only towards yes."""
    text = workspace.read(path).text
    if "ompt_callback_" in text:
        return True
    paths = closure_of(workspace, path, flags.include_dirs).paths
    ours = (each for each in paths if mentions_ompt(workspace.read(each).text))
    macros = [m for each in ours for m in workspace.memo(header_macros_of, each, keep=True)]
    return any(name in text for name in _emitting(macros, profile))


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
    if not _may_emit(workspace, path, profile, flags):
        return {}
    unit = workspace.memo(Unit, path, profile, flags)
    emitters: dict[str, dict[str, int]] = {}
    for function in unit.functions:
        for site in function.sites:
            line, _ = unit.file.position(site.event.offset)
            emitters.setdefault(function.name, {})[site.event.text] = line
    return emitters
