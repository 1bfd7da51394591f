"""Paths as callers give them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import wraps
from inspect import signature
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(each) for each in paths]


def _alternatives(annotation: Any) -> set[Any]:
    is_union = get_origin(annotation) in (Union, UnionType)
    return set(get_args(annotation) if is_union else [annotation]) - {type(None)}


def _converted(value: Any, annotation: Any) -> Any:
    if value is None:
        return None
    if _alternatives(annotation) == {Path}:
        return Path(value)
    is_list = get_origin(annotation) in (Iterable, Sequence, Collection)
    items = _alternatives(get_args(annotation)[0]) if is_list else set()
    if items == {Path}:
        return as_paths(value)
    # A text may be more than a path there, such as NAME=LIB.
    return [value] if Path in items and isinstance(value, str | PathLike) else value


def accepting_strings(function: Callable[..., Any]) -> Callable[..., Any]:
    """Converts what is given for each parameter that is annotated as a Path, or as several."""
    form = signature(function)

    @wraps(function)
    def convert(*arguments: Any, **keywords: Any) -> Any:
        call = form.bind(*arguments, **keywords)
        for name, value in call.arguments.items():
            call.arguments[name] = _converted(value, form.parameters[name].annotation)
        return function(*call.args, **call.kwargs)

    return convert
