"""ompt_get_task_info, ompt_get_parallel_info and ompt_get_thread_data."""

from collections.abc import Iterator

from ompt_lint.trace.events import show
from ompt_lint.trace.inquiry.ancestry import PROGRAM, Task
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check

AVAILABLE = 2
_KINDS = ("ompt_task_initial", "ompt_task_implicit", "ompt_task_explicit", "ompt_task_target")


def level_of(asked: Asked) -> str:
    return f"level {asked['level']} in {asked.where}"


def described_task(asked: Asked) -> Task | None:
    """The task of a task_info record, if the record and the events agree on which it is."""
    task: Task | None = asked["expected_task"]
    agrees = task and asked["result"] == AVAILABLE and task.id == asked["task_data"]
    return task if agrees and asked["judged"] else None


def _other(found: int | None, thing: str) -> str:
    return {None: "NULL", 0: "ompt_data_none"}.get(found, f"another {thing}")


def _is_in_closing_barrier(asked: Asked) -> bool:
    """The region may be over for the other threads, so its data may be a copy or gone."""
    task = asked.thread.task
    return bool(task and task.barrier and task.may_be_closing)


@check("task_info")
def task_levels(asked: Asked) -> Iterator[Wrong]:
    task, result = asked["expected_task"], asked["result"]
    if not asked["judged"] or _is_in_closing_barrier(asked):
        return
    if not task:
        if result:
            yield Wrong("result", "0, since no task is there", result, level_of(asked))
    elif result == AVAILABLE:
        if task.id != asked["task_data"]:
            found = _other(asked["task_data"], "task")
            yield Wrong("task_data", "the task that the events put there", found, level_of(asked))
    elif task.thread == asked["thread"] and (asked["level"] or result != 1):
        yield Wrong("result", AVAILABLE, result, level_of(asked))


@check("task_info")
def withheld_tasks(asked: Asked) -> Iterator[Wrong]:
    task, result = asked["expected_task"], asked["result"]
    if not asked["judged"] or not task or result == AVAILABLE or _is_in_closing_barrier(asked):
        return
    if task.thread != asked["thread"] or (result == 1 and asked.thread.during == PROGRAM):
        yield Wrong("result", AVAILABLE, result, level_of(asked))


@check("task_info")
def task_details(asked: Asked) -> Iterator[Wrong]:
    if not (task := described_task(asked)):
        return
    flags, told = set(asked["flags"]), set(task.flags)
    if task.is_initial:
        flags, told = flags - {"ompt_task_implicit"}, told - {"ompt_task_implicit"}
    if "ompt_task_explicit" not in told:
        flags, told = flags & set(_KINDS), told & set(_KINDS)
    if told and flags != told:
        yield Wrong(
            "flags", f"{show(task.flags)} as its event said", asked["flags"], level_of(asked)
        )
    if _is_in_closing_barrier(asked):
        return
    allowed = (task.region.id, None) if task.is_initial else (task.region.id,)
    if asked["parallel_data"] not in allowed:
        found = _other(asked["parallel_data"], "region")
        yield Wrong("parallel_data", "the task's region", found, level_of(asked))
    if asked["thread_num"] != task.thread_num and not task.region.is_league:
        found = "another number" if asked["thread_num"] >= 0 else asked["thread_num"]
        yield Wrong("thread_num", "that of the task's thread", found, level_of(asked))


@check("task_info")
def initial_task_region(asked: Asked) -> Iterator[Wrong]:
    task = described_task(asked)
    if task and task.is_initial and asked["parallel_data"] is not None:
        yield Wrong("parallel_data", "NULL", "a region", "an initial task")


@check("parallel_info")
def region_levels(asked: Asked) -> Iterator[Wrong]:
    thread, level, result = asked.thread, asked["level"], asked["result"]
    # From parallel_begin on, the innermost region may be the old one or the new one.
    starting = thread.during == "parallel_begin"
    if not thread.task or not thread.is_settled or starting or _is_in_closing_barrier(asked):
        return
    regions = list(thread.task.regions())
    if any(region.is_league for region in regions[: level + 1]):
        return  # The text does not say whether a league is a level, or what its size is.
    if level >= len(regions):
        if result and level == len(regions):
            yield Wrong("result", "0, since no region is there", result, level_of(asked))
    elif result != AVAILABLE:
        if level or result != 1:
            yield Wrong("result", AVAILABLE, result, level_of(asked))
    elif asked["parallel_data"] != regions[level].id:
        found = _other(asked["parallel_data"], "region")
        yield Wrong("parallel_data", "the region that the events put there", found, level_of(asked))
    elif asked["team_size"] != regions[level].size:
        yield Wrong("team_size", regions[level].size, asked["team_size"], level_of(asked))


@check("thread_info")
def thread_data(asked: Asked) -> Iterator[Wrong]:
    data = asked.thread.data
    if data is not None and asked["thread_data"] != data:
        found = _other(asked["thread_data"], "thread's")
        yield Wrong("thread_data", "that of thread_begin", found, asked.where)


@check("thread_info")
def invoker(asked: Asked) -> Iterator[Wrong]:
    """`caller` is recorded only where a thread has just gone into the body of a construct."""
    task = asked.thread.task
    if not task or not asked["caller"] or asked.thread.event.get("parallel_data") != task.region.id:
        return
    told = {flag.rpartition("_")[2] for flag in task.region.flags if "invoker" in str(flag)}
    first = asked.thread.previous_mark_task is task.below and "ompt_task_explicit" not in task.flags
    if first and task.region.flags and told != {asked["caller"]}:
        found = (
            f"{asked['caller']}, where parallel_begin said {' and '.join(sorted(told)) or 'none'}"
        )
        yield Wrong("caller", "the invoker in its flags", found, "the region's code")
