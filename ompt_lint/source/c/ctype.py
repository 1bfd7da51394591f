"""C types in a canonical form for an LP64 target, so that two spellings can be compared."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from ompt_lint.spec.interface import Interface

_STANDARD = {
    "size_t": "unsigned long",
    "uintptr_t": "unsigned long",
    "intptr_t": "long",
    "ssize_t": "long",
    "ptrdiff_t": "long",
    "_Bool": "bool",
    **{
        f"{prefix}int{bits}_t": f"{sign} {word}"
        for prefix, sign in (("", "signed"), ("u", "unsigned"))
        for bits, word in ((8, "char"), (16, "short"), (32, "int"), (64, "long"))
    },
}
_INTEGER_WORDS = frozenset({"signed", "unsigned", "char", "short", "int", "long"})
_INTEGER_BYTES = {"char": 1, "short": 2, "long": 8}
_IGNORED = re.compile(r"\b(struct|union|enum|volatile|_*restrict_*|std)\b|::")
_MAX_TYPEDEF_DEPTH = 16
FUNCTION = "function"


class CType(Struct, frozen=True):
    """`base` is a builtin such as i32 or u64, one of the interface's names, or a tool's own."""

    base: str
    pointers: int = 0
    const: bool = False
    is_reference: bool = False
    enum_bytes: int | None = None

    @property
    def integer_bytes(self) -> int | None:
        if self.pointers:
            return None
        return int(self.base[1:]) // 8 if re.fullmatch(r"[iu]\d+", self.base) else self.enum_bytes


def canonical(spelling: str, interface: Interface, typedefs: Mapping[str, str]) -> CType | None:
    """None for a type that is not known. `typedefs` cannot redefine the interface's names."""
    pointers, const = 0, False
    for _ in range(_MAX_TYPEDEF_DEPTH):
        if not (parts := _parts(spelling)):
            return None
        head, stars = parts
        words = [word for word in head if word != "const"]
        pointers += stars
        const = const or (pointers > 0 and "const" in head)
        name = " ".join(words)
        if words and set(words) <= _INTEGER_WORDS:
            return CType(_integer(words), pointers, const)
        if name in interface.scalars:
            spelling = interface.scalars[name].type
        elif name in interface.types or name in ("void", "float", "double", "long double", "bool"):
            return CType(name, pointers, const)
        elif name in _STANDARD or name in typedefs:
            spelling = _STANDARD.get(name) or typedefs[name]
        else:
            return None
    return None


@lru_cache(maxsize=1 << 10)
def _parts(spelling: str) -> tuple[list[str], int] | None:
    """The words before its stars, and their number. None for any other shape."""
    head, *stars = _IGNORED.sub(" ", spelling).split("*")
    is_plain = re.fullmatch(r"[\w\s]+", head) and all(s.strip() in ("", "const") for s in stars)
    return (head.split(), len(stars)) if is_plain else None


def _integer(words: list[str]) -> str:
    if words == ["char"]:
        return "char"
    size = next((size for word, size in _INTEGER_BYTES.items() if word in words), 4)
    return f"{'u' if 'unsigned' in words else 'i'}{size * 8}"
