"""What a file is, decided once from its code. Comments and spacing make no difference."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ompt_lint.languages import C_FAMILY, is_header
from ompt_lint.source.file import has_ompt_name, mentions_ompt
from ompt_lint.source.project import project_files
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.data import builtin
from ompt_lint.spec.runtimes import RuntimeProfile, runtime_profiles

_TYPEDEF_NAME = re.compile(
    r"\}\s*(omp[td]_\w+)\s*;|typedef\b[^;{(]*?(?:\(\s*\*\s*)?\b(omp[td]_\w+)\s*[;)]"
)
# Only a tool asks for ompt_set_callback by name, or hands an event a function.
_ACTS_AS_TOOL = re.compile(
    r'\(\s*"ompt_set_callback"\s*\)|\(\s*ompt_callback_\w+\s*,\s*\(\s*ompt_callback_t\s*\)'
)
_SHIMS = [re.compile(rf"{start}\s+omp\w+[ \t]+omp\w+") for start in (r"#\s*define", "typedef")]
_WITHOUT_DEVICE = re.compile(r"ompt_function_lookup_t[\w\s]*,\s*ompt_data_t\s*\*[\w\s]*\)")
_SHORT_INITIALIZER = "the initializer of two parameters"
_HEADER_NAMES = ("omp-tools", "ompt")


class Identity(NamedTuple):
    """`types` are the interface's types that a header declares; it `is_whole` with most of them."""

    types: frozenset[str] = frozenset()
    is_whole: bool = False
    is_public_header: bool = False
    runtime: RuntimeProfile | None = None
    is_tool: bool = False


def identity_of(workspace: Workspace, path: Path, extensions: tuple[Path, ...]) -> Identity:
    """Call it through `workspace.memo`."""
    file = workspace.read(path)
    stem = path.name.partition(".")[0] if is_header(path) else ""
    may_be_ours = file.mentions_ompt or any(
        word in file.text for word in ("Ompt", "omp-tools", "ompd_")
    )
    if file.language not in C_FAMILY or not (may_be_ours or stem == _HEADER_NAMES[0]):
        return Identity()
    code = file.code
    # A source file that declares these types has its own stand-ins, which no tool includes.
    spelt = {"".join(names) for names in _TYPEDEF_NAME.findall(code if stem else "")}
    types, is_whole = _among_our_types(spelt, extensions) if spelt else (frozenset(), False)
    # Projects also call a private header ompt.h, so that name alone is not enough.
    is_public = is_whole or stem == _HEADER_NAMES[0] or (stem == _HEADER_NAMES[1] and bool(types))
    profiles = runtime_profiles(extensions) if mentions_ompt(code) or "Ompt" in code else ()
    runtime = next((profile for profile in profiles if re.search(profile.signs, code)), None)
    acts_as_tool = bool(_ACTS_AS_TOOL.search(code))
    is_surely_runtime = runtime is not None and _has_more_than_switches(code, runtime)
    uses_ompt = has_ompt_name(code) or "omp-tools.h" in code
    is_tool = uses_ompt and not is_public and (acts_as_tool or not is_surely_runtime)
    if acts_as_tool and not is_surely_runtime:
        runtime = None
    return Identity(types, is_whole, is_public, runtime, is_tool)


def _among_our_types(names: set[str], extensions: tuple[Path, ...]) -> tuple[frozenset[str], bool]:
    """And whether they are most of OMPT's."""
    from ompt_lint.spec.interface import load_header_interface, load_interface

    types = frozenset(names & load_header_interface(extensions).types.keys())
    ompt_types = load_interface(None, extensions).types.keys()
    return types, 2 * len(types.intersection(ompt_types)) > len(ompt_types)


def _has_more_than_switches(code: str, profile: RuntimeProfile) -> bool:
    """A tool may well have a macro such as OMPT_SUPPORT too."""
    for switch in profile.switches:
        code = code.replace(switch, "")
    return re.search(profile.signs, code) is not None


def is_whole_header(workspace: Workspace, path: Path, extensions: tuple[Path, ...]) -> bool:
    """Whether the file is the tree's own omp-tools.h. An ompt.h with a few of its types is not."""
    identity = workspace.memo(identity_of, path, extensions)
    return identity.is_whole or (identity.is_public_header and path.stem != _HEADER_NAMES[1])


def may_name_public_header(include: str) -> bool:
    """For an include that was not found, and so has no content to go by."""
    return include.rpartition("/")[2].partition(".")[0] in _HEADER_NAMES


def draft_names(workspace: Workspace, path: Path, include_dirs: tuple[Path, ...]) -> list[str]:
    """What shows that the file, with its headers, is written for OMPT as it was before 5.0.

    A stray old name, or a shim for old runtimes in code for the standard, does not.
    """
    own = workspace.memo(_telling_names, path)
    paths: tuple[Path, ...] = (path,)
    if all(map(is_draft_name, own)):
        from ompt_lint.source.c.preprocess.includes import closure_of

        paths = closure_of(workspace, path, include_dirs).paths
    used = {name for each in paths for name in workspace.memo(_telling_names, each, keep=True)}
    old = sorted(filter(is_draft_name, used))
    # The last draft had most of the standard's names too, so its header shows by the old ones.
    is_late_draft = may_name_public_header(path.name) and len(own.intersection(old)) > 3
    if is_late_draft or len(old) > max(len(used) - len(old), 1):
        return old
    # With no sign of the standard in sight, it goes by the interface that its project declares.
    is_open = len(old) == len(used) and not may_name_public_header(path.name)
    return workspace.memo(_project_draft_names, path.parent, bool(old)) if is_open else []


def _project_draft_names(workspace: Workspace, folder: Path, has_old_name: bool) -> list[str]:
    """By the project's header; or by all its files, for one whose only sign is an old name."""
    files = project_files(workspace, folder)
    headers = (each for each in files if may_name_public_header(each.name) and workspace.find(each))
    if found := [draft_names(workspace, each, ()) for each in headers]:
        return found[0] if all(found) else []
    readable = filter(workspace.find, files if has_old_name else ())
    used = {name for each in readable for name in workspace.memo(_telling_names, each, keep=True)}
    return sorted(used) if len(used) > 1 and all(map(is_draft_name, used)) else []


def is_draft_name(name: str) -> bool:
    return name == _SHORT_INITIALIZER or name in builtin("profiles/identity.yaml")["only_in_drafts"]


def _telling_names(workspace: Workspace, path: Path) -> set[str]:
    file = workspace.read(path)
    if not _telling().search(file.text) and "ompt_function_lookup_t" not in file.text:
        return set()
    code = file.code
    for shim in _SHIMS:
        code = shim.sub("", code)
    names = set(_telling().findall(code))
    return names | {_SHORT_INITIALIZER} if _WITHOUT_DEVICE.search(file.code) else names


@cache
def _telling() -> re.Pattern[str]:
    names = builtin("profiles/identity.yaml")
    endings = (name[3:] for name in (*names["only_in_drafts"], *names["only_in_the_standard"]))
    return re.compile(rf"omp(?<!\womp)(?:{'|'.join(endings)}|-tools\.h)\b")
