"""A runtime's callback sites as plain data, for those who match them with executions."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ompt_lint.engine.config import Settings
from ompt_lint.engine.discovery import discover
from ompt_lint.engine.plan import Planner, Task
from ompt_lint.errors import InputError
from ompt_lint.source.c.logic import as_written
from ompt_lint.source.c.preprocess.conditions import condition_at
from ompt_lint.source.emit.unit import Unit, may_emit
from ompt_lint.source.identity import identity_of
from ompt_lint.source.trees import bounds_around
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.interface import load_interface


class CallbackSite(NamedTuple):
    """One call of a tool's callback.

    `path` is absolute. The lines are those of the calling statement; for a call in a macro, they
    are those of the macro's use, as in a line table. `function` is the bare name as it is written.
    `enumerators` are all that the arguments can hold, as far as the function itself shows.
    `condition` is the `#if` test that the call is under, such as `OMPT_SUPPORT && !X`, or "".
    """

    path: Path
    first_line: int
    last_line: int
    function: str
    callback: str
    enumerators: tuple[str, ...]
    condition: str


def callback_sites(folder: Path, settings: Settings | None = None) -> list[CallbackSite]:
    """The sites under a folder in every `#if` branch, in the order of their files and lines.

    It follows the folder's configuration and profiles, as `check` does. Raises InputError if a
    file of the runtime cannot be parsed.
    """
    if not folder.is_dir():
        raise InputError("no such folder", folder)
    planner, bounds = Planner(settings or Settings()), bounds_around([folder])
    paths = filter(bounds.holds, discover([folder]).files)
    tasks = list(filter(None, map(planner.task, paths)))
    workspace = Workspace(bounds=bounds_around([folder], planner.granted))
    return sorted({site for task in tasks for site in _sites_in(workspace, task)})


def _sites_in(workspace: Workspace, task: Task) -> Iterator[CallbackSite]:
    path, extensions = task.path, task.policy.extensions
    profile = workspace.find(path) and workspace.memo(identity_of, path, extensions).runtime
    if not profile or not may_emit(workspace, path, profile, task.flags):
        return
    unit = Unit(workspace, path, profile, task.flags)
    for brace in filter(None, (variant.stray_brace for variant in unit.variants)):
        raise InputError("its braces do not balance", path, unit.file.position(brace.offset)[0])
    known = load_interface(None, extensions).enumerators
    # One site may be read in several configurations, whose variables differ.
    found: dict[CallbackSite, set[str]] = {}
    for function in unit.functions:
        for site in function.sites:
            offsets = [token.offset for token in site.step.tokens]
            first, last = (unit.file.position(at)[0] for at in (min(offsets), max(offsets)))
            condition = as_written(condition_at(unit.segments, site.event.offset))
            place = CallbackSite(path, first, last, function.name, site.event.text, (), condition)
            names = (name.text for argument in site.arguments for name in argument.names)
            found.setdefault(place, set()).update(filter(known.__contains__, names))
    yield from (place._replace(enumerators=tuple(sorted(found[place]))) for place in found)
