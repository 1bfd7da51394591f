"""Paths as callers give them."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]
_ONE = re.compile(r"(<class ')?(pathlib[\w.]*\.)?Path('>| \| None)?")
_SEVERAL = re.compile(r"[\w.]*(Iterable|Sequence|Collection)\[[\w.| ]*Path\]")


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(each) for each in paths]


def accepting_strings(function: Callable[..., Any]) -> Callable[..., Any]:
    """Converts what is given for each parameter that is annotated as a Path, or as several."""
    form = signature(function)

    @wraps(function)
    def convert(*arguments: Any, **keywords: Any) -> Any:
        call = form.bind(*arguments, **keywords)
        for name, value in call.arguments.items():
            annotation = str(form.parameters[name].annotation)
            if value is not None and _SEVERAL.match(annotation):
                is_one = isinstance(value, str | PathLike)
                keeps_strings = "str" in annotation
                call.arguments[name] = (
                    ([value] if is_one else value) if keeps_strings else as_paths(value)
                )
            elif value is not None and _ONE.fullmatch(annotation):
                call.arguments[name] = Path(value)
        return function(*call.args, **call.kwargs)

    return convert
