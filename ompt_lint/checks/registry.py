"""The general mechanisms that rules may name."""

import pkgutil
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from ompt_lint.findings.finding import Fix, Unchecked
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.file import SourceFile
from ompt_lint.source.identity import Identity, draft_names, identity_of
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.versions import LATEST

T = TypeVar("T")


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

    @property
    def identity(self) -> Identity:
        return self.identity_of(self.file.path)

    def identity_of(self, path: Path) -> Identity:
        return self.workspace.memo(identity_of, path, self.extensions)

    @cached_property
    def draft_names(self) -> list[str]:
        if not any(self.identity):
            return []
        return draft_names(self.workspace, self.file.path, self.flags.include_dirs)

    @property
    def is_draft(self) -> bool:
        """Whether it is written for OMPT as it was before OpenMP 5.0."""
        return bool(self.draft_names)

    def is_among(self, globs: Sequence[str]) -> bool:
        return not globs or any(map(self.file.path.match, globs))

    def with_text(self, text: str) -> "Subject":
        view = self.workspace.with_text(self.file.path, text)
        file = view.read(self.file.path)
        return Subject(file, view, self.flags, self.requested_version, self.extensions)

    def facts(self, extract: Callable[["Subject"], T]) -> T:
        """`extract(self)`, computed once for all the rules that need it."""
        if extract not in self._facts:
            self._facts[extract] = extract(self)
        return cast(T, self._facts[extract])

    def forget(self) -> None:
        """Facts point back at their subject; dropping them frees both without a collection."""
        self._facts.clear()

    def hit(
        self,
        token: Token,
        /,
        reference: str | None = None,
        fix_to: str | None = None,
        may_vary: bool = False,
        **values: object,
    ) -> Hit:
        """A hit on a token. `fix_to` is its safe replacement, unless a macro produced it."""
        written = self.file.text.startswith(token.text, token.offset)
        fix = None
        if fix_to is not None and written:
            edit = self.file.edit(token.offset, token.end, fix_to)
            fix = Fix(f"write {fix_to}" if fix_to else f"remove {token.text}", (edit,))
        length = len(token.text) if written else 1
        return Hit(
            *self.file.position(token.offset), values, length, fix, reference, may_vary=may_vary
        )

    def cannot_judge(self, cause: str, line: int | None = None) -> None:
        """Reports a part of the file as unchecked. To give up on all of it, raise InputError."""
        entry = Unchecked(str(self.file.path), cause, line)
        if entry not in self.unchecked:
            self.unchecked.append(entry)

    def report_stray_braces(self, braces: Iterable[Token | None]) -> None:
        for brace in filter(None, braces):
            line, _ = self.file.position(brace.offset)
            self.cannot_judge(f"its braces do not balance: a '{brace.text}' is left over", line)


Judge = Callable[..., Iterable[Hit]]


@dataclass(frozen=True)
class Check:
    """`judge(subject, **rule.params)`; `parameters` gives each parameter's JSON Schema."""

    judge: Judge
    parameters: Mapping[str, Any]


STRING_LIST = {"type": "array", "items": {"type": "string"}}
REGEX = {"type": "string", "format": "regex"}
_CHECKS: dict[str, Check] = {}


def check(name: str, /, **parameters: Mapping[str, Any]) -> Callable[[Judge], Judge]:
    def register(judge: Judge) -> Judge:
        _CHECKS[name] = Check(judge, parameters)
        return judge

    return register


@cache
def areas() -> tuple[str, ...]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return tuple(module.name for module in modules if module.ispkg)


def area_applies(area: str, subject: Subject) -> bool:
    return bool(import_module(f"{__package__}.{area}").applies(subject))


def check_named(name: str) -> Check:
    return checks_of(name.partition("/")[0])[name]


@cache
def checks_of(area: str) -> Mapping[str, Check]:
    """Imports the area, and with it its parser, so call it only once the area applies."""
    package = import_module(f"{__package__}.{area}")
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return {name: entry for name, entry in _CHECKS.items() if name.startswith(f"{area}/")}
