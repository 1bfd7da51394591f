"""The general mechanisms that rules may name, and the file that they judge."""

import pkgutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self, TypeVar, cast, get_type_hints

from ompt_lint.findings.finding import Fix, Severity, Unchecked
from ompt_lint.findings.rules import Cause, Hit
from ompt_lint.source.file import SourceFile
from ompt_lint.source.identity import Identity, draft_names, identity_of
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.versions import LATEST

if TYPE_CHECKING:  # A run that finds its results in the cache is spared these imports.
    from ompt_lint.source.c.tokens import Token
    from ompt_lint.spec.declarations import Declaration
    from ompt_lint.spec.interface import Interface

T = TypeVar("T")
Hits = Iterator[Hit]
Regex = Annotated[str, ("format", "regex")]


@dataclass
class Subject:
    """One file under check, and what a check may consult about it."""

    file: SourceFile
    workspace: Workspace
    flags: Flags = field(default_factory=Flags)
    requested_version: str | None = None
    extensions: tuple[Path, ...] = ()
    unchecked: list[Unchecked] = field(default_factory=list)
    judged: Counter[str] = field(default_factory=Counter)
    _facts: dict[object, Any] = field(default_factory=dict)

    @property
    def version(self) -> str:
        return self.requested_version or LATEST

    @cached_property
    def interface(self) -> "Interface":
        from ompt_lint.spec.interface import load_interface

        return load_interface(None, self.extensions)

    @cached_property
    def identity(self) -> Identity:
        return self.identity_of(self.file.path)

    def identity_of(self, path: Path) -> Identity:
        return self.workspace.memo(identity_of, path, self.extensions)

    @cached_property
    def draft_names(self) -> list[str]:
        """What shows that it is written for OMPT as it was before OpenMP 5.0, if it is."""
        if not any(self.identity):
            return []
        return draft_names(self.workspace, self.file.path, self.flags.include_dirs)

    def is_among(self, globs: Sequence[str]) -> bool:
        return not globs or any(map(self.file.path.match, globs))

    def with_text(self, text: str) -> "Subject":
        return self.seen_in(self.workspace.with_text(self.file.path, text))

    def seen_in(self, view: Workspace) -> "Subject":
        file = view.read(self.file.path)
        return Subject(file, view, self.flags, self.requested_version, self.extensions)

    def facts(self, extract: Callable[[Self], T]) -> T:
        """`extract(self)`, computed once for all the rules that need it."""
        if extract not in self._facts:
            self._facts[extract] = extract(self)
        return cast(T, self._facts[extract])

    def forget(self) -> None:
        """Facts point back at their subject; dropping them frees both without a collection."""
        self._facts.clear()

    def hit(
        self,
        token: "Token",
        about: "Declaration | str | None" = None,
        /,
        fix: Fix | str | None = None,
        may_vary: bool = False,
        at_most: Severity = "error",
        remark: str = "",
        same_as: Cause | None = None,
        **values: object,
    ) -> Hit:
        """A hit on a token, which is also the value `name`. `about` gives the reference.

        Text as a `fix` is the token's safe replacement, unless a macro produced the token.
        """
        written = self.file.text.startswith(token.text, token.offset)
        if isinstance(fix, str):
            edit = self.file.edit(token.offset, token.end, fix)
            action = f"write {fix}" if fix else f"remove {token.text}"
            fix = Fix(action, (edit,)) if written else None
        reference = about if about is None or isinstance(about, str) else about.reference
        words = {key: _wording(each) for key, each in values.items() if each is not None}
        words.setdefault("name", token.text)
        place, length = self.file.position(token.offset), len(token.text) if written else 1
        return Hit(*place, words, length, fix, reference, at_most, remark, may_vary, same_as)

    def cannot_judge(self, cause: str, line: int | None = None) -> None:
        """Reports a part of the file as unchecked. To give up on all of it, raise InputError."""
        entry = Unchecked(str(self.file.path), cause, line)
        if entry not in self.unchecked:
            self.unchecked.append(entry)

    def report_stray_braces(self, braces: Iterable["Token | None"]) -> None:
        for brace in filter(None, braces):
            line, _ = self.file.position(brace.offset)
            self.cannot_judge(f"its braces do not balance: a '{brace.text}' is left over", line)


def _wording(value: object) -> object:
    from ompt_lint.source.c.tokens import Token
    from ompt_lint.spec.declarations import Declaration

    if isinstance(value, Token):
        return value.text
    return value.name if isinstance(value, Declaration) else value


class Context(Subject):
    """The same subject, with what the checks of one area share about it."""

    def __init__(self, subject: Subject) -> None:
        vars(self).update(vars(subject))


Judge = Callable[..., Iterable[Hit]]


class Check(NamedTuple):
    """The function's first parameter is the Subject or a Context; a rule gives it the others."""

    judge: Judge
    needs: type[Any]
    parameters: Mapping[str, Any]

    def run(self, subject: Subject, params: Mapping[str, Any]) -> list[Hit]:
        given = subject if self.needs is Subject else subject.facts(self.needs)
        return list(self.judge(given, **params))


_CHECKS: dict[str, Check] = {}


def check(name: str) -> Callable[[Judge], Judge]:
    def register(judge: Judge) -> Judge:
        (_, needs), *parameters, _ = get_type_hints(judge, include_extras=True).items()
        _CHECKS[name] = Check(judge, needs, dict(parameters))
        return judge

    return register


@cache
def check_named(name: str) -> Check:
    return checks_of(name.partition("/")[0])[name]


@cache
def checks_of(area: str) -> Mapping[str, Check]:
    """Imports the area, and with it its parser, so call it only once the area applies."""
    package = import_module(f"{__package__}.{area}")
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return {name: entry for name, entry in _CHECKS.items() if name.startswith(f"{area}/")}
