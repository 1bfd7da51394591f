"""A typed view of spec/directives.yaml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from ompt_lint.spec.data import builtin
from ompt_lint.spec.versions import VERSIONS


@dataclass(frozen=True)
class Arguments:
    optional: bool = False
    since: str = VERSIONS[0]
    count: int | None = None
    minimum: int | None = None
    constant: bool = False
    logical: bool = False
    permutation: bool = False
    fill: str | None = None
    at_least: str | None = None


@dataclass(frozen=True)
class ClauseForm:
    since: str = VERSIONS[0]
    unique: bool = False
    excludes: Sequence[str] = ()
    arguments: Arguments | None = None
    holds_directives: bool = False
    sets_depth: bool = False
    doacross: bool = False
    needs_constant_trip_count: bool = False


@dataclass(frozen=True)
class Needs:
    loops: int = 1
    one_per_item_of: str | None = None
    sequence: bool = False
    only_with: str | None = None


@dataclass(frozen=True)
class Leaf:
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
    canonical_since: Mapping[str, str] = field(default_factory=dict)
    takes_do_concurrent_since: str | None = None


@dataclass(frozen=True)
class UnrollHintForm:
    name: str
    since: str
    statements: Sequence[str]


@dataclass(frozen=True)
class Grammar:
    leaves: Mapping[str, Leaf]
    takes_loops: frozenset[str]
    clauses: Mapping[str, ClauseForm]
    other_directives: Mapping[str, str]
    vendor_prefix: str
    unroll_hint: UnrollHintForm

    @cached_property
    def clause_names(self) -> frozenset[str]:
        return frozenset(name for leaf in self.leaves.values() for name in leaf.clauses)

    def clause(self, name: str) -> ClauseForm:
        return self.clauses.get(name) or ClauseForm()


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
        clauses={
            name: ClauseForm(**{**form, "arguments": Arguments(**form["arguments"])})
            if "arguments" in form
            else ClauseForm(**form)
            for name, form in data["clauses"].items()
        },
        other_directives={
            name: kind for kind, names in data["other_directives"].items() for name in names
        },
        vendor_prefix=data["vendor_prefix"],
        unroll_hint=UnrollHintForm(**data["unroll_hint"]),
    )
