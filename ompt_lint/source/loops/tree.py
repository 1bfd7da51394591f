"""The language-neutral tree of directives and loops."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ompt_lint.source.c.evaluator import ONE, UNREAD, ZERO, Expr, combine, divide_up, negate
from ompt_lint.source.loops.grammar import Leaf, grammar


class Place(NamedTuple):
    line: int
    column: int
    length: int = 1


class Clause(Struct, frozen=True):
    """`arguments` is None without parentheses, and empty where we do not read them.

    An `apply` clause has a modifier, the modifier's indices as arguments, and directives.
    `sizes` may have a modifier too.
    """

    name: str
    place: Place
    arguments: tuple[Expr, ...] | None = None
    malformed: str | None = None
    modifier: str | None = None
    directives: tuple["Directive", ...] = ()
    may_be_macro: bool = False


class Directive(Struct, frozen=True):
    words: tuple[str, ...]
    place: Place
    text: str
    clauses: tuple[Clause, ...] = ()

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def leaf(self) -> Leaf:
        """The part of the name that takes the loops."""
        return grammar().leaves[self.words[-1]]

    @property
    def role(self) -> str:
        """transformation, consumer, unknown, or a key of `other_directives` in the spec."""
        known = grammar()
        if self.words[-1] in known.takes_loops:
            optional = self.leaf.needs.only_with
            if optional and not self.clause(optional):
                return "inert"
            return "transformation" if self.leaf.effect else "consumer"
        if self.words[0] in known.leaves:
            return "executable"
        if self.words[0].startswith(known.vendor_prefix):
            return "variable"
        return known.other_directives.get(self.words[0], "unknown")

    @property
    def takes_loops(self) -> bool:
        return self.role in ("transformation", "consumer")

    def clause(self, name: str | None) -> Clause | None:
        return next((clause for clause in self.clauses if clause.name == name), None)


FlawKind = Literal[
    "form",  # the header is not canonical
    "concurrent",  # DO CONCURRENT, which few directives take
    "inequality-step",
    "break",  # ends this loop early
    "leave",  # jumps out of the whole construct
    "modified",
    "braced-start",  # `int i = {0}`, which is valid
]


class Flaw(NamedTuple):
    """Harmless unless a directive takes the loop."""

    kind: FlawKind
    place: Place
    cause: str


class Code(Struct, frozen=True, eq=False):
    """Anything but a loop. Unreadable code may hide one."""

    place: Place
    description: str
    is_readable: bool = True
    declares: frozenset[str] = frozenset()


class Block(Struct, frozen=True, eq=False):
    place: Place
    items: tuple["Node", ...]


class Loop(Struct, frozen=True, eq=False):
    """Runs `count` times, with `variable` at `lower`, `lower + step` and so on."""

    place: Place
    variable: str = "?"
    lower: Expr = ZERO
    upper: Expr = ZERO
    step: Expr = ONE
    count: Expr = UNREAD
    flaws: tuple[Flaw, ...] = ()
    body: "Node" = Block(Place(0, 0), ())

    def counted(self, rises: bool, includes_upper: bool) -> "Loop":
        low, high = (self.lower, self.upper) if rises else (self.upper, self.lower)
        distance = combine(combine(high, "-", low), "+", ONE if includes_upper else ZERO)
        count = divide_up(distance, self.step if rises else negate(self.step))
        return replace(self, count=ZERO if (count.value or 0) < 0 else count)

    def flawed(self, cause: str, place: Place | None = None, kind: FlawKind = "form") -> "Loop":
        return replace(self, flaws=(*self.flaws, Flaw(kind, place or self.place, cause)))


class Construct(Struct, frozen=True, eq=False):
    """A directive and the one statement or construct that it wraps.

    `is_conditional` says that an `#if` which does not govern the directive selects its code.
    """

    directive: Directive
    child: "Node"
    is_conditional: bool = False

    @property
    def place(self) -> Place:
        return self.directive.place


Node = Code | Block | Loop | Construct


class UnrollHint(Struct, frozen=True):
    """`before` is the first token of the statement, or None if that may be a macro."""

    clause: Clause
    before: str | None


class Nests(Struct):
    """A file's constructs, nested ones too, in every configuration that was read.

    `undeclared` are names in clauses that nothing can declare. `read_afterwards` are the reads
    of a transformed loop's variable that follow the construct.
    """

    language: Literal["c", "fortran"]
    constructs: list[Construct] = field(default_factory=list)
    unknown_directives: list[Directive] = field(default_factory=list)
    bad_ends: list[tuple[Place, str]] = field(default_factory=list)
    undeclared: list[tuple[Directive, Place, str]] = field(default_factory=list)
    read_afterwards: list[tuple[Directive, Place, str]] = field(default_factory=list)
    hints: list[UnrollHint] = field(default_factory=list)

    def wrap(
        self, node: Node, directives: Sequence[Directive], varies: Callable[[Place], bool]
    ) -> Node:
        """Puts a statement inside the directives that precede it, and files the constructs."""
        for directive in (each for each in reversed(directives) if each.role != "inert"):
            node = Construct(directive, node, varies(directive.place))
            if directive.takes_loops:
                self.constructs.append(node)
        return node
