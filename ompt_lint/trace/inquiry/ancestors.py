"""ompt_get_task_info, ompt_get_parallel_info and ompt_get_thread_data."""

from collections.abc import Iterable, Iterator

from ompt_lint.trace.inquiry.memory import PROGRAM, may_be_closing
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check
from ompt_lint.trace.state.objects import Stay
from ompt_lint.trace.violations import Term

AVAILABLE = 2
_KINDS = ("ompt_task_initial", "ompt_task_implicit", "ompt_task_explicit", "ompt_task_target")


def described_task(asked: Asked) -> Stay | None:
    """The task of a task_info record, if the record and the events agree on which it is."""
    task: Stay | None = asked["expected_task"]
    agrees = task and asked["result"] == AVAILABLE and task.id == asked["task_data"]
    return task if agrees and asked["judged"] else None


def _other(found: int | None, thing: str) -> Term | None:
    return None if found is None else Term(f"another-{thing}" if found else "data-none")


def _is_in_closing_barrier(asked: Asked) -> bool:
    """The region may be over for the other threads, so its data may be a copy or gone."""
    return bool(asked.thread.task and may_be_closing(asked.thread.task))


@check("task_info")
def task_levels(asked: Asked) -> Iterator[Wrong]:
    task, result = asked["expected_task"], asked["result"]
    if not asked["judged"] or _is_in_closing_barrier(asked):
        return
    if not task:
        if result:
            yield asked.wrong("result", Term("no-task-there"), result)
    elif result == AVAILABLE:
        if task.id != asked["task_data"]:
            yield asked.wrong("task_data", Term("tracked-task"), _other(asked["task_data"], "task"))
    elif task.thread == asked["thread"] and (asked["level"] or result != 1):
        yield asked.wrong("result", AVAILABLE, result)


@check("task_info")
def withheld_tasks(asked: Asked) -> Iterator[Wrong]:
    task, result = asked["expected_task"], asked["result"]
    if not asked["judged"] or not task or result == AVAILABLE or _is_in_closing_barrier(asked):
        return
    if task.thread != asked["thread"] or (result == 1 and asked.thread.during == PROGRAM):
        yield asked.wrong("result", AVAILABLE, result)


@check("task_info")
def task_details(asked: Asked) -> Iterator[Wrong]:
    if not (task := described_task(asked)):
        return
    if task.flags and _type_of(asked["flags"]) != _type_of(task.flags):
        yield asked.wrong("flags", Term("as-event-said", {"value": task.flags}), asked["flags"])
    is_free_agent = task.team.id is None and not task.is_initial
    if _is_in_closing_barrier(asked) or is_free_agent:
        return
    allowed = (task.team.id, None) if task.is_initial else (task.team.id,)
    if asked["parallel_data"] not in allowed:
        found = _other(asked["parallel_data"], "region")
        yield asked.wrong("parallel_data", Term("own-region"), found)
    if asked["thread_num"] != task.thread_num and not task.team.is_league:
        number = Term("another-number") if asked["thread_num"] >= 0 else asked["thread_num"]
        yield asked.wrong("thread_num", Term("own-thread-number"), number)


def _type_of(flags: Iterable[str]) -> set[str]:
    """An initial task is an implicit one, whether its flags say so or not."""
    kinds = set(flags) & set(_KINDS)
    return kinds - {"ompt_task_implicit"} if "ompt_task_initial" in kinds else kinds


@check("task_info")
def task_modifiers(asked: Asked) -> Iterator[Wrong]:
    task, flags = described_task(asked), asked["flags"]
    is_comparable = task and "ompt_task_explicit" in task.flags
    if task and is_comparable and _type_of(flags) == _type_of(task.flags) and flags != task.flags:
        yield asked.wrong("flags", Term("as-event-said", {"value": task.flags}), flags)


@check("task_info")
def initial_task_region(asked: Asked) -> Iterator[Wrong]:
    task = described_task(asked)
    if task and task.is_initial and asked["parallel_data"] is not None:
        yield Wrong("initial-region", "parallel_data", None, Term("a-region"), about={})


@check("parallel_info")
def region_levels(asked: Asked) -> Iterator[Wrong]:
    thread, level, result = asked.thread, asked["level"], asked["result"]
    # From parallel_begin on, the innermost region may be the old one or the new one.
    starting = thread.during == "parallel_begin"
    if not thread.task or not thread.is_settled or starting or _is_in_closing_barrier(asked):
        return
    teams = list(thread.task.teams())
    if any(team.is_league for team in teams[: level + 1]):
        return  # The text does not say whether a league is a level, or what its size is.
    if level >= len(teams):
        if result and level == len(teams):
            yield asked.wrong("result", Term("no-region-there"), result)
    elif result != AVAILABLE:
        if level or result != 1:
            yield asked.wrong("result", AVAILABLE, result)
    elif asked["parallel_data"] != teams[level].id:
        found = _other(asked["parallel_data"], "region")
        yield asked.wrong("parallel_data", Term("tracked-region"), found)
    elif asked["team_size"] != (teams[level].size or 1):
        yield asked.wrong("team_size", teams[level].size or 1, asked["team_size"])


@check("thread_info")
def thread_data(asked: Asked) -> Iterator[Wrong]:
    data = asked.thread.data
    if data is not None and asked["thread_data"] != data:
        found = _other(asked["thread_data"], "thread")
        yield asked.wrong("thread_data", Term("own-thread-data"), found)


@check("thread_info")
def invoker(asked: Asked) -> Iterator[Wrong]:
    """`caller` is recorded only where a thread has just gone into the body of a construct."""
    task = asked.thread.task
    if not task or not asked["caller"] or asked.thread.event.get("parallel_data") != task.team.id:
        return
    told = {flag.rpartition("_")[2] for flag in task.team.flags if "invoker" in str(flag)}
    first = asked.thread.previous_mark_task is task.below and not task.is_explicit
    if first and task.team.flags and told != {asked["caller"]}:
        found = Term("other-invoker", {"caller": asked["caller"], "told": tuple(sorted(told))})
        yield Wrong(
            "invoker", "caller", Term("flagged-invoker"), found, {"event": "parallel_begin"}
        )
