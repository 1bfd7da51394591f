"""The kinds of thing that the interface declares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from ompt_lint.spec.versions import VERSIONS


class Declaration(Struct, frozen=True, kw_only=True):
    name: str
    section: str = ""
    since: str = VERSIONS[0]
    deprecated: str | None = None
    removed: str | None = None
    use: str | None = None
    extension: bool = False

    @property
    def reference(self) -> str:
        return self.section if self.extension else f"OpenMP {self.section}"

    def exists_in(self, version: str | None) -> bool:
        """None stands for any version."""
        return version is None or (self.since <= version and not self.removed_in(version))

    def removed_in(self, version: str) -> bool:
        return self.removed is not None and self.removed <= version

    def deprecated_in(self, version: str) -> bool:
        return self.deprecated is not None and self.deprecated <= version


class Enumerator(Declaration, frozen=True, kw_only=True):
    value: int
    enum: str
    refines: str | None = None
    only_for: str | None = None


class Enum(Declaration, frozen=True, kw_only=True, dict=True):
    enumerators: tuple[Enumerator, ...]
    flags: bool = False

    @cached_property
    def values(self) -> Mapping[str, int]:
        return {enumerator.name: enumerator.value for enumerator in self.enumerators}


class Scalar(Declaration, frozen=True, kw_only=True):
    type: str


class Constant(Declaration, frozen=True, kw_only=True):
    value: str


class Member(Declaration, frozen=True, kw_only=True):
    type: str
    offset: int = 0
    formerly: str | None = None


class Record(Declaration, frozen=True, kw_only=True):
    members: tuple[Member, ...]
    size: int
    union: bool = False
    unnamed_since: str | None = None


@dataclass(frozen=True)
class Param:
    name: str
    type: str
    nullable: bool = False
    holds: str | None = None
    null_when: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)


class Signature(Declaration, frozen=True, kw_only=True):
    returns: str
    params: tuple[Param, ...]
    device: bool = False

    @property
    def parameter_list(self) -> str:
        return f"({', '.join(f'{p.type} {p.name}' for p in self.params)})".replace("* ", "*")

    def index_of(self, param_name: str) -> int | None:
        return next((i for i, param in enumerate(self.params) if param.name == param_name), None)

    def misplaced(self, names: Sequence[str]) -> int | None:
        """The first of a function's parameters that bears the name of another of ours."""
        ours = [param.name for param in self.params]
        pairs = enumerate(zip(names, ours, strict=False))
        return next((index for index, (name, own) in pairs if name != own and name in ours), None)


class Event(Declaration, frozen=True, kw_only=True):
    id: int
    signature: Signature
    excludes: str | None = None
