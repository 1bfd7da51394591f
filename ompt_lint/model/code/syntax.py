"""What a base language must be able to say. Constructs write their code once, in these terms."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

Lines = Iterable[str]
# An item that is not true is left out.
Clauses = Iterable[object]


class Text(str):
    """An argument that is a string, and not an expression."""


class Syntax(ABC):
    """Types are named as in C, or `lock`, `nest_lock` and `event`. Arrays count from 0."""

    sentinel: ClassVar[str]
    loop_directive: ClassVar[str]
    true: ClassVar[str]
    false: ClassVar[str]
    has_cleanups: ClassVar[bool]

    def directive(self, *words: object) -> str:
        return " ".join([self.sentinel, *(str(word) for word in words if word)])

    def add(self, name: str, amount: object) -> str:
        return self.assign(name, f"{name} + {amount}")

    def captured(self, names: Lines) -> str:
        """A clause that makes a task take these variables along, if it would not by itself."""
        return ""

    @abstractmethod
    def construct(self, name: str, clauses: Clauses, body: Lines, closing: Clauses = ()) -> Lines:
        """`closing` are the clauses that Fortran puts on the end directive."""

    @abstractmethod
    def scope(self, lines: Lines) -> list[str]:
        """A block with variables of its own."""

    @abstractmethod
    def braces(self, lines: Lines) -> list[str]:
        """Makes one structured block of several, with no scope."""

    @abstractmethod
    def function(self, name: str, lines: Lines) -> list[str]: ...

    @abstractmethod
    def unit(self, functions: Lines) -> list[str]:
        """A whole file."""

    @abstractmethod
    def indented(self, lines: Lines) -> Lines: ...

    @abstractmethod
    def variable(self, type: str, name: str, value: object = None, static: bool = False) -> Lines:
        pass

    @abstractmethod
    def storage(self, type: str, name: str, count: int | None = None) -> Lines:
        """Zeroed memory that outlives its block, since a task may."""

    @abstractmethod
    def index(self, type: str, name: str) -> Lines:
        """Declares a loop's index, where the loop cannot."""

    @abstractmethod
    def loop(
        self, type: str, name: str, count: int, stride: int, body: Lines, declares: bool = True
    ) -> Lines:
        """With a negative stride, the index falls from `count * -stride` and stays above 0."""

    @abstractmethod
    def logical(self, name: str, stride: int) -> str:
        """The logical iteration, from 0, for the index of such a loop that counts up."""

    @abstractmethod
    def when(self, condition: str, lines: Lines, otherwise: Lines = ()) -> list[str]: ...

    def guard(self, condition: str, block: Lines) -> Lines:
        return self.when(condition, block)

    @abstractmethod
    def assign(self, name: str, value: object) -> str: ...

    @abstractmethod
    def call(self, name: str, *arguments: object) -> str: ...

    @abstractmethod
    def discard(self, expression: str) -> str: ...

    @abstractmethod
    def argument(self, value: object) -> str:
        """An argument of one of our own helpers, which take C's long and strings."""

    @abstractmethod
    def literal(self, value: object) -> str: ...

    @abstractmethod
    def quoted(self, text: str) -> str: ...

    @abstractmethod
    def element(self, name: str, index: object) -> str: ...

    @abstractmethod
    def section(self, name: str, count: int) -> str: ...

    @abstractmethod
    def address(self, name: str) -> str: ...

    @abstractmethod
    def remainder(self, value: str, divisor: int) -> str: ...

    @abstractmethod
    def lock_test(self, kind: str, lock: str) -> str:
        """The condition that a test of the lock acquired it."""
