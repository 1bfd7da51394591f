"""What a tree's profile, .clang-format and .clang-tidy ask of a file."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.source.file import SourceFile
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.data import builtin, first_violation

_FORMAT_FILES = (".clang-format", "_clang-format")
_INHERIT = "inheritparentconfig"
_NAMING = "readability-identifier-naming"
_BANNER_REACH = 600


def profile() -> Mapping[str, Any]:
    document: Mapping[str, Any] = builtin("profiles/review.yaml")
    return document


def tree_root(file: SourceFile, workspace: Workspace) -> Path | None:
    for folder in file.path.parents:
        if any(workspace.exists(folder / landmark) for landmark in profile()["landmarks"]):
            return folder
    return None


def is_in_llvm_tree(file: SourceFile, workspace: Workspace) -> bool:
    if profile()["banner"] in file.text[:_BANNER_REACH] or tree_root(file, workspace):
        return True
    path = file.path
    while found := workspace.above(path, *_FORMAT_FILES):
        style = workspace.find(found)
        based_on = re.search(r"BasedOnStyle\W+(\w+)", style.text if style else "")
        if not based_on or based_on[1].lower() != _INHERIT:
            return bool(based_on and based_on[1].lower() == profile()["format_style"].lower())
        path = found.parent
    return False


def is_exempt(file: SourceFile, workspace: Workspace) -> bool:
    """Only folders inside the tree count: a checkout may itself lie under some test/."""
    marker = workspace.above(file.path, ".git") or workspace.above(file.path, *_FORMAT_FILES)
    root = tree_root(file, workspace) or (marker.parent if marker else file.path.parent)
    return not set(file.path.relative_to(root).parts).isdisjoint(profile()["exempt_folders"])


def format_options(workspace: Workspace, path: Path) -> dict[str, Any]:
    """ColumnLimit and TabWidth for C++; a ColumnLimit of 0 is no limit."""
    options: dict[str, Any] = {}
    for source, documents in _configurations(workspace, path, _FORMAT_FILES):
        own: dict[str, Any] = {}
        for document in documents:
            own |= document if document.get("Language", "Cpp") == "Cpp" else {}
        for key in ("ColumnLimit", "TabWidth"):
            if not isinstance(own.get(key, 0), int):
                raise InputError(f"{key} is not a number", source)
        options = own | options
        style = str(own.get("BasedOnStyle", "")).lower()
        if style != _INHERIT:
            options.setdefault("ColumnLimit", profile()["style_columns"].get(style))
            break
    limit = 0 if options.get("DisableFormat") else options.get("ColumnLimit")
    limit = profile()["column_limit"] if limit is None else limit
    return {"ColumnLimit": limit, "TabWidth": options.get("TabWidth", 8)}


def naming_options(workspace: Workspace, path: Path) -> dict[str, str] | None:
    """Such as {"VariableCase": "CamelCase"}; empty if switched off, None with no .clang-tidy."""
    chain: list[dict[str, Any]] = []
    for source, documents in _configurations(workspace, path, (".clang-tidy",)):
        chain.insert(0, documents[0] if documents else {})
        if violation := first_violation(chain[0], builtin("schema/clang-tidy.yaml")):
            raise InputError(violation[1], source)
        if not chain[0].get("InheritParentConfig"):
            break
    is_on = False
    options: dict[str, str] = {}
    for document in chain:
        checks = document.get("Checks") or ""
        for glob in re.split(r"[,\s]+", checks if isinstance(checks, str) else ",".join(checks)):
            if fnmatchcase(_NAMING, glob.removeprefix("-")):
                is_on = not glob.startswith("-")
        given = document.get("CheckOptions") or {}
        if isinstance(given, list):
            given = {each.get("key"): each.get("value") for each in given}
        options |= {str(key).removeprefix(f"{_NAMING}."): str(given[key]) for key in given}
    return None if not chain else options if is_on else {}


def _configurations(
    workspace: Workspace, path: Path, names: tuple[str, ...]
) -> Iterator[tuple[Path, list[dict[str, Any]]]]:
    """The YAML files of these names above `path`, nearest first."""
    import yaml

    while found := workspace.above(path, *names):
        try:
            documents = list(filter(None, yaml.safe_load_all(workspace.read(found).text)))
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            raise InputError(f"not valid YAML: {error.problem}", found, line) from error
        if not all(isinstance(document, dict) for document in documents):
            raise InputError("must hold keys and values", found)
        yield found, documents
        path = found.parent
