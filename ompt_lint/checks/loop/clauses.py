"""Judges a directive's name and clauses, without its loops."""

from collections.abc import Iterator

from ompt_lint.checks.loop.problems import Problem, problem
from ompt_lint.errors import did_you_mean, nearest
from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.c.evaluator import Expr
from ompt_lint.source.loops.grammar import Arguments, grammar
from ompt_lint.source.loops.tree import Clause, Directive, Place


def version_problems(directive: Directive, version: str) -> Iterator[Problem]:
    """Only the first, since a new directive's clauses are new too."""
    for name, since, place in _features(directive):
        if since > version:
            yield problem("newer-than-spec", place, directive, name=name, since=since, spec=version)
            return


def newest_version(directive: Directive) -> str:
    return max(since for _, since, _ in _features(directive))


def _features(directive: Directive) -> list[tuple[str, str, Place]]:
    known = grammar()
    features = [(word, known.leaves[word].since, directive.place) for word in directive.words]
    for clause in directive.clauses:
        form = known.clause(clause.name)
        features.append((clause.name, form.since, clause.place))
        if form.arguments and clause.arguments:
            features.append((f"{clause.name}(...)", form.arguments.since, clause.place))
        if form.modifiers and clause.modifier:
            name = f"{clause.name}({clause.modifier}: ...)"
            features.append((name, form.modifiers.since, clause.place))
    return features


def clause_problems(directive: Directive) -> Iterator[Problem]:
    known = grammar()
    allowed = {name for word in directive.words for name in known.leaves[word].clauses}
    seen: set[str] = set()
    strangers = []
    for clause in directive.clauses:
        name, form = clause.name, known.clause(clause.name)
        faults: list[tuple[str, str]] = []
        if name not in known.clause_names:
            if clause.may_be_macro:
                faults = [("clause-in-macro", "")]
            elif not name.startswith(known.vendor_prefix):
                strangers.append(name)
                faults = [("unknown-clause", did_you_mean(name, allowed))]
        elif name not in allowed:
            faults = [("clause-not-allowed", "")]
        elif form.unique and name in seen:
            faults = [("repeated-clause", "")]
        elif rivals := seen.intersection(form.excludes):
            faults = [("exclusive-clauses", min(rivals))]
        elif clause.malformed:
            faults = [("malformed-clause", clause.malformed)]
        elif form.holds_directives and not clause.directives:
            faults = [("malformed-clause", "it needs directives in parentheses")]
        elif form.arguments and not has_unknown_modifier(clause):
            faults = [*argument_faults(clause, form.arguments), *_relations(directive, clause)]
        seen.add(name)
        for kind, cause in faults:
            yield problem(kind, clause.place, directive, clause=name, cause=cause)
    for name in directive.leaf.required:
        typed = nearest(name, strangers)
        if name not in seen and (typed or not any(each.may_be_macro for each in directive.clauses)):
            cause = f", not '{typed}'" if typed else ""
            yield problem("missing-clause", directive.place, directive, clause=name, cause=cause)


def has_unknown_modifier(clause: Clause) -> bool:
    modifiers = grammar().clause(clause.name).modifiers
    return bool(modifiers and clause.modifier and clause.modifier not in modifiers.known)


def argument_faults(clause: Clause, form: Arguments) -> Iterator[tuple[str, str]]:
    arguments = clause.arguments
    if arguments is None:
        if not form.optional:
            yield "malformed-clause", "it needs arguments in parentheses"
        return
    may_be_list = any(argument.op == ev.MACRO for argument in arguments)
    if form.count and len(arguments) != form.count and not may_be_list:
        noun = "argument" if form.count == 1 else "arguments"
        yield "malformed-clause", f"it takes {form.count} {noun}, not {len(arguments)}"
        return
    for argument in arguments:
        if argument.text != form.fill and not form.logical:
            yield from _value_faults(argument, form)
    if form.fill and not may_be_list and sum(each.text == form.fill for each in arguments) != 1:
        yield "invalid-argument", f"exactly one item must be '{form.fill}'"
    values = sorted(each.value for each in arguments if each.value and each.value > 0)
    is_known = len(values) == len(arguments)
    if form.permutation and is_known and values != list(range(1, len(values) + 1)):
        yield "invalid-argument", f"it must hold each of 1 to {len(values)} once"


def _value_faults(argument: Expr, form: Arguments) -> Iterator[tuple[str, str]]:
    if argument.type in ("real", "other"):
        yield "invalid-argument", f"'{argument.text}' is not an integer"
    elif form.constant and argument.is_constant is False:
        yield "non-constant-argument", f"'{argument.text}' is not a constant"
    elif argument.value is not None and argument.value < (form.minimum or 0):
        limit = "positive" if form.minimum else "0 or more"
        yield "non-positive-argument", f"it must be {limit}, and is {argument.value}"


def _relations(directive: Directive, clause: Clause) -> Iterator[tuple[str, str]]:
    form = grammar().clause(clause.name).arguments
    other = directive.clause(form.at_least) if form else None
    if other and other.arguments and clause.arguments:
        value, limit = clause.arguments[0].value, other.arguments[0].value
        if value and limit and 0 < value < limit:
            yield "invalid-argument", f"{value} is less than the {limit} of '{other.name}'"
