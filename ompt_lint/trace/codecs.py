"""One codec for each kind of argument: its C, its bytes, its JSON and how it is shown.

A codec's C and Python are templates in which `{0}` is the value. The recorder and the reader of
compact traces are generated from them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from struct import iter_unpack
from typing import Any, Literal

from ompt_lint.spec.declarations import Param
from ompt_lint.spec.interface import load_interface

FieldKind = Literal["enum", "flags", "id", "number", "address", "text", "array"]

NULL_ID = 2**64 - 1
NULL_LENGTH = 2**32 - 1
_NOTHING = type(None)


@dataclass(frozen=True)
class Tail:
    """What follows a record's fixed part. The fixed part holds the number of items."""

    item_bytes: int
    c_count: str
    decode: Callable[[bytes], Any]


@dataclass(frozen=True)
class Codec:
    """`code` is the stored value's format in `struct`. In `decode`, `{1}` is the enum's table."""

    name: str
    kind: FieldKind
    c_type: str
    code: str
    json_types: tuple[type, ...]
    json_wording: str
    c_store: str = "{0}"
    decode: str = "{0}"
    tail: Tail | None = None


def _number(name: str, c_type: str, code: str, c_store: str = "{0}") -> Codec:
    return Codec(name, "number", c_type, code, (int,), "an integer", c_store)


def _array(name: str, c_type: str, item_bytes: int, decode: Callable[[bytes], Any]) -> Codec:
    tail = Tail(item_bytes, "{0} && {0}_count > 0 ? (uint32_t){0}_count : 0", decode)
    return Codec(name, "array", c_type, "I", (list,), "a list", decode="{0} or []", tail=tail)


def _integers(code: str) -> Callable[[bytes], list[int]]:
    return lambda data: [value for (value,) in iter_unpack(code, data)]


def _dependences(data: bytes) -> list[dict[str, Any]]:
    names = enumerator_names("ompt_dependence_type_t")
    return [
        {"variable": variable, "dependence_type": names[kind]}
        for variable, kind in iter_unpack("=Qi4x", data)
    ]


CODECS: Mapping[str, Codec] = {
    codec.name: codec
    for codec in (
        _number("int", "int", "i"),
        _number("unsigned int", "unsigned int", "I"),
        _number("number", "int64_t", "q"),
        _number("unsigned", "uint64_t", "Q"),
        _number("data", "data_t", "Q", "{0}.value"),
        Codec("enum", "enum", "int", "i", (str, int), "an enumerator's name", decode="{1}[{0}]"),
        Codec(
            "flags", "flags", "int", "i", (list,), "a list of enumerators' names", decode="{1}[{0}]"
        ),
        Codec(
            "id",
            "id",
            "const data_t *",
            "Q",
            (int, _NOTHING),
            "an id or null",
            c_store="{0} ? {0}->value : UINT64_MAX",
            decode=f"{{0}} if {{0}} != {NULL_ID} else None",
        ),
        Codec(
            "address",
            "address",
            "const void *",
            "Q",
            (int, _NOTHING),
            "an integer or null",
            c_store="(uintptr_t){0}",
            decode="{0} or None",
        ),
        Codec(
            "text",
            "text",
            "const char *",
            "I",
            (str, _NOTHING),
            "a string or null",
            tail=Tail(1, "text_length({0})", lambda data: data.decode(errors="replace")),
        ),
        _array("words", "const void *", 8, _integers("=Q")),
        _array("unsigned ints", "const void *", 4, _integers("=I")),
        _array("dependences", "const dependence_t *", 16, _dependences),
    )
}
_BY_C_TYPE = {
    "int": "int",
    "unsigned int": "unsigned int",
    "int64_t": "number",
    "uint64_t": "unsigned",
    "size_t": "unsigned",
    "ompt_data_t": "data",
    "ompt_data_t *": "id",
    "ompt_id_t *": "id",
    "const char *": "text",
}
_ARRAYS_BY_C_TYPE = {"const ompt_dependence_t *": "dependences", "unsigned int *": "unsigned ints"}


def codec_of(param: Param, is_array: bool = False) -> Codec | None:
    """None for a frame, which changes after the event and is a matter for inquiries."""
    interface = load_interface(None)
    if is_array:
        return CODECS[_ARRAYS_BY_C_TYPE.get(param.type, "words")]
    if param.holds or param.type in interface.enums:
        return CODECS["flags" if param.holds else "enum"]
    if "ompt_frame_t" in param.type:
        return None
    scalar = interface.scalars.get(param.type)
    return CODECS[_BY_C_TYPE.get(scalar.type if scalar else param.type, "address")]


class _Names(dict[int, Any]):
    """Finds what a value is called when it is first seen."""

    def __init__(self, name_of: Callable[[int], Any]) -> None:
        self._name_of = name_of

    def __missing__(self, value: int) -> Any:
        name = self._name_of(value)
        if len(self) < 1024:
            self[value] = name
        return name


@cache
def enumerator_names(enum: str) -> Mapping[int, Any]:
    """For any value, its enumerator's name, or itself if it has none."""
    names = {
        value: name for name, value in reversed([*load_interface(None).enums[enum].values.items()])
    }
    return _Names(lambda value: names.get(value, value))


@cache
def names_table(codec: Codec, enum: str) -> Mapping[int, Any]:
    if codec.kind == "flags":
        return _Names(lambda bits: flag_names(enum, bits))
    return enumerator_names(enum)


@lru_cache(maxsize=1024)
def flag_names(enum: str, bits: int) -> tuple[str | int, ...]:
    """The names of the bits that are set, then the value of any that have none."""
    values = load_interface(None).enums[enum].values
    bits &= 0xFFFFFFFF
    named = set()
    # A flag of two bits, such as ompt_frame_stackaddress, is not also its halves.
    for name in sorted(values, key=lambda name: -values[name].bit_count()):
        if values[name] and bits & values[name] == values[name]:
            named.add(name)
            bits &= ~values[name]
    return (*(name for name in values if name in named), *([bits] if bits else ()))


def c_value(enum: str, value: Any) -> int:
    """The inverse of the names: an enumerator, a tuple of flags or a number as C has it."""
    if isinstance(value, tuple | list):
        return sum(c_value(enum, flag) for flag in value)
    return load_interface(None).enums[enum].values[value] if isinstance(value, str) else int(value)


def show(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, tuple):
        return "|".join(map(str, value)) or "0"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    if isinstance(value, dict):
        return "(" + ", ".join(map(show, value.values())) + ")"
    return str(value)
