"""The one choice of configurations: a few that together compile every branch that matters."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from ompt_lint.errors import InputError
from ompt_lint.source.c.evaluator import number, value_of
from ompt_lint.source.c.logic import (
    Assignment,
    Condition,
    atoms,
    conjunction,
    evaluate,
    negation,
    satisfy,
)
from ompt_lint.source.c.preprocess.conditions import Segment, directive_name
from ompt_lint.source.c.tokens import Token, code_tokens, integer_value

MAX_CONFIGURATIONS = 64
_TOO_MANY = f"its #if branches need over {MAX_CONFIGURATIONS} configurations to cover"
# A literal condition is an atom like any other, so that `#if 0` can get its turn too.
LITERALS: Assignment = {"0": False, "1": True}
_TEST_OF_MACRO = re.compile(r"(defined )?[A-Za-z_]\w*( (==|[<>]=?) \d\w*)?")


def configurations(
    segments: Sequence[Segment], matters: Callable[[Segment], bool], preferred: Assignment
) -> Iterator[Assignment]:
    """Steers clear of #error, since what surrounds one need not parse."""
    refusals = [s.condition for s in segments if "error" in map(directive_name, s.directives)]
    allowed = conjunction(*map(negation, refusals))
    relevant = list(filter(matters, segments))
    branches = Counter(group for group, _ in {segment.branch for segment in relevant})
    if max(branches.values(), default=0) > MAX_CONFIGURATIONS:
        raise InputError(_TOO_MANY)
    wanted = []
    for condition in dict.fromkeys(segment.condition for segment in relevant):
        if refusals and satisfy(buildable := conjunction(condition, allowed), {}) is not None:
            wanted.append(buildable)
        elif condition not in refusals:
            wanted.append(condition)
    tested = {atom for each in {segment.condition for segment in segments} for atom in atoms(each)}
    return covering(wanted, preferred, tested)


def covering(
    conditions: Iterable[Condition], preferred: Assignment, tested: Iterable[str] = ()
) -> Iterator[Assignment]:
    """Configurations such that each satisfiable condition holds in at least one.

    The first is as near `preferred` as can be. The `tested` atoms agree on each macro's value, so
    `N == 1` and `N == 2` never both hold. Other atoms that a configuration leaves out are false.
    """
    remaining = [each for each in dict.fromkeys(conditions) if satisfy(each, {}) is not None]
    values = _MacroValues(tested)
    defaults = {**LITERALS, **preferred}
    known: Assignment = defaults
    chosen = []
    while True:
        for condition in remaining:
            if evaluate(condition, known) is None and (more := satisfy(condition, known)):
                known = more if not known or values.agree(more, condition) else known
        configuration = values.completed(known, defaults)
        chosen.append(configuration)
        remaining = [each for each in remaining if not evaluate(each, configuration, False)]
        if not remaining:
            return iter(chosen)
        if len(chosen) == MAX_CONFIGURATIONS:
            raise InputError(_TOO_MANY)
        known = {}


class _MacroValues:
    """Finds one value for each macro, or None for undefined, that explains the tests of it."""

    def __init__(self, tested: Iterable[str]) -> None:
        self._tests: dict[str, list[str]] = {}
        for atom in sorted(tested):
            if _outcome(atom, None) is not None:
                self._tests.setdefault(macro_in(atom), []).append(atom)

    def agree(self, known: Assignment, added: Condition) -> bool:
        names = self._tests.keys() & map(macro_in, atoms(added))
        return all(_witnesses(self._tests[name], known) for name in names)

    def completed(self, known: Assignment, defaults: Assignment) -> Assignment:
        result = {**defaults, **known}
        for group in self._tests.values():
            for value in _witnesses(group, result) or _witnesses(group, known):
                result.update((atom, bool(_outcome(atom, value))) for atom in group)
        return result


def _witnesses(group: Sequence[str], known: Assignment) -> list[int | None]:
    """One value that fits what is known, or none."""
    fixed = [atom for atom in group if atom in known]
    bounds = (integer_value(atom.rpartition(" ")[2]) for atom in fixed)
    near = {bound + step for bound in bounds if bound is not None for step in (-1, 0, 1)}
    candidates = [None, *sorted({0, 1, *near}, reverse=True)]
    fits = (v for v in candidates if all(_outcome(atom, v) == known[atom] for atom in fixed))
    return list(islice(fits, 1))


def macro_in(atom: str) -> str:
    return atom.removeprefix("defined ").partition(" ")[0]


@cache
def _outcome(atom: str, value: int | None) -> bool | None:
    """None for a test that is not of one macro against a number."""
    match = _TEST_OF_MACRO.fullmatch(atom)
    if not match:
        return None
    if match[1]:
        return value is not None
    result = value_of(code_tokens(atom), lambda _: number(value or 0)).value
    return None if result is None else bool(result)


def defining(macros: Mapping[str, bool]) -> dict[str, bool]:
    """The atoms that follow from these macros being on or off."""
    forms = ("{}", "defined {}", "{} == 1", "{} > 0", "{} >= 1")
    return {form.format(name): on for name, on in macros.items() for form in forms}


def given_by(defines: Sequence[str]) -> dict[str, bool]:
    """The atoms that follow from -D options."""
    parts = [define.partition("=") for define in defines]
    given = defining({name: value in ("", "1") for name, _, value in parts if value in "01"})
    return given | {f"defined {name}": True for name, _, _ in parts}


def is_live(segment: Segment) -> bool:
    """False under `#if 0`."""
    return evaluate(segment.condition, LITERALS) is not False


def compiled(segments: Iterable[Segment], configuration: Assignment) -> list[Token]:
    tokens: list[Token] = []
    for segment in segments:
        if evaluate(segment.condition, configuration, False):
            tokens += segment.tokens
    return tokens
