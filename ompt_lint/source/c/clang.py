"""Runs libclang for an LP64 target, with our stand-ins for the system's headers."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from clang.cindex import Index, TranslationUnitLoadError

from ompt_lint.errors import InputError
from ompt_lint.spec.interface import Interface

_PRELUDE = Path(__file__).parent / "include" / "prelude.h"
# CXTranslationUnit_KeepGoing, which the bindings do not name, and SkipFunctionBodies.
_OPTIONS = 0x200 | 0x40


def translation_unit(
    name: str,
    text: str,
    language: str,
    options: Sequence[str] = (),
    before: str = "",
    hidden: Sequence[str] = (),
) -> Any:
    """`language` is c or c++. The text follows the declarations in `before`.

    The `hidden` files read as empty.
    """
    first = str(_PRELUDE.with_name("stand-ins.h"))
    arguments = ["-x", language, "--target=x86_64-linux-gnu", "-nostdinc", "-ferror-limit=0", "-w"]
    arguments += ["-include", str(_PRELUDE), "-include", first, *options, f"-I{_PRELUDE.parent}"]
    try:
        return Index.create().parse(
            name,
            arguments,
            [(name, text), (first, before + "\n"), *((each, "\n") for each in hidden)],
            _OPTIONS,
        )
    except (TranslationUnitLoadError, UnicodeError) as error:
        raise InputError("libclang cannot load it") from error


def is_stand_in(path: str) -> bool:
    return Path(path).parent == _PRELUDE.parent


def stand_in(name: str, interface: Interface) -> str:
    """A declaration of one of the interface's types, with its size and none of its parts."""
    if name in interface.scalars:
        return f"typedef {interface.scalars[name].type} {name};"
    if name in interface.enums:
        return f"typedef enum {name} {{ {name}_stand_in }} {name};"
    if name in interface.signatures:
        return f"typedef struct {name} {{ void *pointer; }} {name};"
    return f"typedef struct {name} {name};"


def stand_ins(names: Iterable[str], interface: Interface) -> str:
    return " ".join(stand_in(name, interface) for name in names)
