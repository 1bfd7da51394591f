"""A typed view of spec/directives.yaml."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ompt_lint.spec.data import builtin
from ompt_lint.spec.versions import VERSIONS

# Loops are held to this without --spec. Its tools interface is not stated in spec/.
NEWEST = "6.1"


class Arguments(NamedTuple):
    optional: bool = False
    since: str = VERSIONS[0]
    count: int | None = None  # type: ignore[assignment]
    minimum: int | None = None
    constant: bool = False
    logical: bool = False
    permutation: bool = False
    fill: str | None = None
    at_least: str | None = None


class Modifiers(NamedTuple):
    since: str
    known: Sequence[str]


class ClauseForm(NamedTuple):
    since: str = VERSIONS[0]
    unique: bool = False
    excludes: Sequence[str] = ()
    arguments: Arguments | None = None
    modifiers: Modifiers | None = None
    holds_directives: bool = False
    sets_depth: bool = False
    doacross: bool = False
    needs_constant_trip_count: bool = False


class Needs(NamedTuple):
    loops: int = 1
    rectangular: bool = True
    one_per_item_of: str | None = None
    sequence: bool = False
    only_with: str | None = None


class Leaf(NamedTuple):
    """One word of a directive's name. Only a transformation has an `effect`."""

    clauses: Sequence[str]
    since: str = VERSIONS[0]
    reference: str | None = None
    languages: Sequence[str] = ("c", "fortran")
    required: Sequence[str] = ()
    needs: Needs = Needs()
    effect: str | None = None
    generates: Sequence[str] = ()
    generates_only_with: str | None = None
    canonical_since: Mapping[str, str] = {}
    takes_do_concurrent_since: str | None = None


class UnrollHintForm(NamedTuple):
    name: str
    since: str
    statements: Sequence[str]


class Grammar(NamedTuple):
    leaves: Mapping[str, Leaf]
    takes_loops: frozenset[str]
    clauses: Mapping[str, ClauseForm]
    other_directives: Mapping[str, str]
    vendor_prefix: str
    unroll_hint: UnrollHintForm
    clause_names: frozenset[str]

    def clause(self, name: str) -> ClauseForm:
        return self.clauses.get(name) or ClauseForm()


def _clause_form(form: Mapping[str, Any]) -> ClauseForm:
    arguments = Arguments(**form["arguments"]) if "arguments" in form else None
    modifiers = Modifiers(**form["modifiers"]) if "modifiers" in form else None
    return ClauseForm(**{**form, "arguments": arguments, "modifiers": modifiers})


@cache
def grammar() -> Grammar:
    data = builtin("directives.yaml")
    leaves = {**data["transformations"], **data["consumers"], **data["enclosers"]}
    return Grammar(
        leaves={
            name: Leaf(**{**leaf, "needs": Needs(**leaf.get("needs", {}))})
            for name, leaf in leaves.items()
        },
        takes_loops=frozenset([*data["transformations"], *data["consumers"]]),
        clauses={name: _clause_form(form) for name, form in data["clauses"].items()},
        other_directives={
            name: kind for kind, names in data["other_directives"].items() for name in names
        },
        vendor_prefix=data["vendor_prefix"],
        clause_names=frozenset(name for leaf in leaves.values() for name in leaf["clauses"]),
        unroll_hint=UnrollHintForm(**data["unroll_hint"]),
    )
