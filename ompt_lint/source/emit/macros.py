"""Which of a runtime's macros are expanded. The others stay as they are written."""

from collections.abc import Sequence
from pathlib import Path

from ompt_lint.source.c.preprocess.includes import closure_of, header_macros_of
from ompt_lint.source.c.preprocess.macros import Macro, reaching
from ompt_lint.source.emit.spelling import hint
from ompt_lint.source.sieve import matching
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.runtimes import RuntimeProfile


def visible_macros(workspace: Workspace, path: Path, flags: Flags) -> list[Macro]:
    """Those of the file, and of its headers that mention OMPT."""
    headers = closure_of(workspace, path, flags.include_dirs).paths[1:]
    ours = [path, *(each for each in headers if workspace.read(each).mentions_ompt)]
    return [macro for each in ours for macro in workspace.memo(header_macros_of, each, keep=True)]


def emitting_macros(macros: Sequence[Macro], profile: RuntimeProfile) -> set[str]:
    named = profile.return_addresses.names
    unnamed = [macro for macro in macros if macro.name not in named]
    return reaching(unnamed, hint([*profile.callbacks, *profile.flags]).pattern)


def macros_to_expand(macros: Sequence[Macro], profile: RuntimeProfile) -> set[str]:
    """Those that emit, handle a tool's data or choose an enumerator, and the profile lacks."""
    emitting, addresses = emitting_macros(macros, profile), profile.return_addresses
    if not profile.roles:
        return emitting
    named = "|".join([*profile.strict_roles, *addresses.names])
    signs = [*profile.outputs, profile.suspends_the_task, addresses.loaded_by, rf"\b(?:{named})\("]
    signs += ["enter_frame", "exit_frame", r"ompt_\w+_info\.", r"\?[\s\\(]*ompt_"]
    opaque = matching(f"{named}|{addresses.loaded_by}")({macro.name for macro in macros})
    others = [macro for macro in macros if macro.name not in opaque]
    return emitting | reaching(others, "|".join(signs))
