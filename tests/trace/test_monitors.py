"""Requirements on hand-written traces. Each rule's own examples cover the simplest cases."""

import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ompt_lint.errors import InputError
from ompt_lint.trace.check import check_traces
from ompt_lint.trace.events import ALWAYS, BEGIN, END, Header, callback_signatures
from ompt_lint.trace.intervals import Intervals
from ompt_lint.trace.monitoring import Monitoring
from ompt_lint.trace.requirements import Strictness

EVERYTHING = dict.fromkeys(callback_signatures(), ALWAYS)


def event(name, thread=1, **arguments):
    return {"event": name, "thread": thread, **arguments}


def implicit(endpoint, task, region, thread=1, index=0, size=2, flag="implicit"):
    return event(
        "implicit_task",
        thread,
        endpoint=endpoint,
        task_data=task,
        parallel_data=region if endpoint == BEGIN else None,
        actual_parallelism=size if endpoint == BEGIN else 0,
        index=index,
        flags=(f"ompt_task_{flag}",),
    )


def begin_thread(thread):
    return event("thread_begin", thread, thread_type="ompt_thread_worker", thread_data=thread)


def program(*events):
    initial = {"task": 10, "region": 20, "index": 1, "size": 1, "flag": "initial"}
    yield from (begin_thread(1), implicit(BEGIN, **initial))
    yield from events
    yield from (implicit(END, **initial), event("thread_end", thread_data=1), event("finalize"))


def team(*events):
    """Threads 1 and 2 run the tasks 11 and 12 of region 21."""
    region = {"parallel_data": 21, "encountering_task_data": 10, "flags": ("ompt_parallel_team",)}
    return [
        event("parallel_begin", **region),
        begin_thread(2),
        *(implicit(BEGIN, 10 + thread, 21, thread, thread - 1) for thread in (1, 2)),
        *events,
        *(implicit(END, 10 + thread, 21, thread, thread - 1) for thread in (1, 2)),
        event("parallel_end", **region),
        event("thread_end", 2, thread_data=2),
    ]


def bound(name, thread, **arguments):
    return event(name, thread, parallel_data=21, task_data=10 + thread, **arguments)


def barrier(thread, endpoint):
    return bound("sync_region", thread, kind="ompt_sync_region_barrier_explicit", endpoint=endpoint)


def work(thread, work_type, *inside, count=1):
    ends = (
        {"endpoint": endpoint, "work_type": f"ompt_work_{work_type}"} for endpoint in (BEGIN, END)
    )
    first, last = (bound("work", thread, count=count, **end) for end in ends)
    return [first, *inside, last]


def chunk(thread, start, iterations):
    kind = "ompt_dispatch_ws_loop_chunk"
    return bound("dispatch", thread, kind=kind, start=start, iterations=iterations)


def mutex(name, kind):
    return event(name, kind=f"ompt_mutex_{kind}", wait_id=5)


def schedule(prior, status, following):
    ids = {"prior_task_data": prior, "next_task_data": following}
    return event("task_schedule", prior_task_status=f"ompt_task_{status}", **ids)


def broken(events, callbacks=EVERYTHING, ordered=True, **strictness):
    found = []
    checker = Monitoring(Header(callbacks, ordered), Strictness(**strictness), found.append)
    for line, each in enumerate(program(*events), 2):
        checker.feed({**each, "line": line})
    assert checker.finish() == 0
    return {each.requirement.id for each in found if each.requirement not in checker.unjudged}


CREATE = event(
    "task_create", encountering_task_data=10, new_task_data=30, flags=("ompt_task_explicit",)
)
NESTED = [mutex(name, "nest_lock") for name in ("lock_init", "mutex_acquire", "mutex_acquired")]
AGAIN = [mutex("mutex_acquire", "nest_lock"), event("nest_lock", endpoint=BEGIN, wait_id=5)]
RELEASE = mutex("mutex_released", "nest_lock")
DEVICE = [event(f"device_{name}", device_num=0, module_id=3) for name in ("initialize", "load")]
UNLOAD = event("device_unload", device_num=0, module_id=3)
STOP = event("device_finalize", device_num=0)
EARLY_BARRIER = team(barrier(1, BEGIN), barrier(1, END), barrier(2, BEGIN), barrier(2, END))
CANCEL = event("cancel", task_data=11, flags=("ompt_cancel_parallel", "ompt_cancel_activated"))

# For each requirement: events that break it, and a look-alike that does not.
CASES = {
    "sync.barrier-holds": (
        EARLY_BARRIER,
        team(barrier(1, BEGIN), barrier(1, END), CANCEL, barrier(2, BEGIN), barrier(2, END)),
    ),
    "worksharing.one-executor": (
        team(*work(1, "single_executor"), *work(2, "single_executor")),
        team(*work(1, "single_other"), *work(2, "single_executor")),
    ),
    "worksharing.chunks": (
        team(*work(1, "loop", chunk(1, 0, 2**33), count=2**34), *work(2, "loop", count=2**34)),
        team(*work(1, "loop", chunk(1, 0, 2**34), count=2**34), *work(2, "loop", count=2**34)),
    ),
    "locks.held": (
        [*NESTED, *AGAIN, RELEASE],
        [*NESTED, *AGAIN, event("nest_lock", endpoint=END, wait_id=5), RELEASE],
    ),
    "locks.lifetime": (
        [mutex("lock_init", "lock"), mutex("lock_destroy", "nest_lock")],
        [mutex("lock_init", "lock"), mutex("lock_destroy", "lock")],
    ),
    "tasks.lifetime": (
        [CREATE, schedule(10, "switch", 30), schedule(30, "detach", 10)],
        [
            CREATE,
            schedule(10, "switch", 30),
            schedule(30, "detach", 10),
            schedule(30, "late_fulfill", None),
        ],
    ),
    "tasks.fulfilled-once": (
        [
            CREATE,
            *[schedule(30, "early_fulfill", None)] * 2,
            schedule(10, "switch", 30),
            schedule(30, "complete", 10),
        ],
        [
            CREATE,
            schedule(30, "early_fulfill", None),
            schedule(10, "switch", 30),
            schedule(30, "complete", 10),
        ],
    ),
    "target.module-lifetime": ([*DEVICE, UNLOAD, UNLOAD, STOP], [*DEVICE, UNLOAD, STOP]),
    "target.device-lifetime": (DEVICE, [*DEVICE, STOP]),
    "tool.enumerators": ([event("error", severity=9)], [event("error", severity="ompt_fatal")]),
}


@pytest.mark.parametrize("requirement", CASES)
def test_requirement_is_broken_by_its_case_and_not_by_the_look_alike(requirement):
    wrong, right = CASES[requirement]
    assert broken(wrong) == {requirement}
    assert broken(right, version="6.0", pedantic=True) == set()


def test_order_across_threads_is_not_judged_in_a_text_trace():
    assert broken(EARLY_BARRIER, ordered=False) == set()


def test_one_thread_is_in_order_even_in_a_text_trace():
    assert broken(CASES["tasks.lifetime"][0], ordered=False) == {"tasks.lifetime"}


@pytest.mark.parametrize("answer", ["ompt_set_sometimes", "ompt_set_never"])
def test_missing_chunks_are_a_defect_only_under_set_always(answer):
    assert broken(CASES["worksharing.chunks"][0], {**EVERYTHING, "dispatch": answer}) == set()


def test_pedantic_requirements_are_off_by_default():
    events = team()
    events[-3]["actual_parallelism"] = 2
    assert broken(events) == set()
    assert broken(events, pedantic=True) == {"parallel.end-arguments"}


def write(path, events):
    header = {"format": "ompt-trace", "version": 1, "callbacks": EVERYTHING}
    path.write_text("".join(json.dumps(record) + "\n" for record in (header, *program(*events))))
    return path


def test_memory_does_not_grow_with_the_trace(tmp_path):
    def peak(rounds):
        loop = [*work(1, "loop", chunk(1, 0, 1)), *work(2, "loop")]
        ids = range(100, 100 + rounds)
        tasks = [
            each
            for task in ids
            for each in (
                {**CREATE, "new_task_data": task},
                schedule(10, "switch", task),
                schedule(task, "complete", 10),
            )
        ]
        path = write(tmp_path / "trace", [*team(*loop * rounds), *tasks])
        tracemalloc.start()
        try:
            assert check_traces([path]).findings == []
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(3000) < 1.2 * peak(300)


def test_a_repeated_defect_is_counted_not_listed(tmp_path):
    path = write(tmp_path / "trace", [event("error", severity=9)] * 50)
    findings = check_traces([path]).findings
    assert len(findings) == 1
    assert findings[0].message.endswith("49 more like it follow")


def test_select_and_ignore_take_rules_requirements_and_areas(tmp_path):
    path = write(tmp_path / "trace", [event("error", severity=9), *CASES["locks.lifetime"][0]])

    def rules(**filters):
        return [finding.rule for finding in check_traces([path], **filters).findings]

    assert rules() == rules(select=["trace"]) == ["trace/wrong-argument", "trace/id-lifetime"]
    assert rules(select=["locks"]) == rules(ignore=["tool.enumerators"]) == ["trace/id-lifetime"]
    assert rules(ignore=["trace/id-lifetime"]) == ["trace/wrong-argument"]
    with pytest.raises(InputError, match=r"did you mean 'locks\.held'"):
        rules(select=["locks.hold"])


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 6)), max_size=12))
def test_intervals_behave_as_a_set(ranges):
    intervals, members = Intervals(), set()
    for start, length in ranges:
        added = set(range(start, start + length))
        again = intervals.add(start, length)
        assert again == (str(min(added & members)) if added & members else None)
        members |= added
    assert intervals.total == len(members)
    assert intervals.is_exactly(len(members)) == (members == set(range(len(members))))
    assert intervals.first_gap() == min(set(range(40)) - members)
