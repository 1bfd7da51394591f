"""The signals that a play sends in place of the tool's timers."""

import subprocess
from dataclasses import replace

import pytest

from ompt_lint.exercise.draw import scenario_of
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.samples import Sampling
from ompt_lint.exercise.trial import try_play

SAMPLER = """\
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
static pthread_mutex_t lock;
static ompt_get_task_info_t get_task_info;
static void on_signal(int number, siginfo_t *details, void *context) {
  ompt_data_t *task = NULL;
  int answer = get_task_info(0, NULL, &task, NULL, NULL, NULL);
  %(handler)s;
}
static void on_task(ompt_scope_endpoint_t endpoint, void *region, ompt_data_t *task) {
  pthread_mutex_lock(&lock), task->ptr = &lock, pthread_mutex_unlock(&lock);
}
static void start(void) {
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
  timer_t timer;
  get_task_info = (ompt_get_task_info_t)lookup("ompt_get_task_info");
  sigfillset(&action.sa_mask);
  sigaction(SIGPROF, &action, NULL), sigaction(SIGALRM, &action, NULL);
  ON(implicit_task, on_task);
  %(timer)s;
}
"""
PERIODIC = "setitimer(ITIMER_PROF, &(struct itimerval){{0, 100}, {0, 100}}, NULL)"
OF_THIS_THREAD = """\
struct sigevent event = {{.sival_int = 7}, SIGALRM, SIGEV_THREAD_ID};
event._sigev_un._tid = syscall(SYS_gettid);
timer_create(CLOCK_MONOTONIC, &event, &timer);
timer_settime(timer, 0, &(struct itimerspec){{0, %d}, {0, 1000}}, NULL)"""
EVERYWHERE = [f"samples-{each}" for each in ("in-program", "in-runtime", "outside-threads")]
PLAY = Play(
    scenario_of([{"parallel": {"steps": ["task"]}}], "s"), "6.0", 1, 1, frozenset(EVERYWHERE)
)


@pytest.fixture
def sampler(tool):
    def build(handler, timer=PERIODIC, *flags):
        return tool(SAMPLER % {"handler": handler, "timer": timer}, *flags)

    return build


@pytest.mark.parametrize(
    ("handler", "liberties", "last_event"),
    [
        ("if (answer) task->value += 0", ["unavailable-information"], "is unavailable"),
        ("if (answer == 2) *(volatile char *)task->ptr", [], "SIGPROF"),
    ],
)
def test_a_fault_in_the_handler_is_shrunk_to_one_signal(
    sampler, search, handler, liberties, last_event
):
    [case] = search(sampler(handler), 8).cases
    assert (case.failure.source.function, case.failure.incident.address) == ("on_signal", "null")
    assert case.liberties[:-1] == liberties and case.liberties[-1].startswith("samples-")
    assert ["SIGPROF" in event for event in case.events].count(True) == 1
    assert last_event in case.events[-1]
    assert subprocess.run([case.folder / "run.sh"], capture_output=True).returncode == -11


def test_a_handler_that_takes_its_callback_s_lock_hangs(sampler, staged):
    stage = staged(sampler("pthread_mutex_lock(&lock), pthread_mutex_unlock(&lock)"))
    assert try_play(stage, PLAY).failures == []
    interrupting = replace(PLAY, liberties=frozenset(["samples-in-callbacks"]))
    [failure] = try_play(stage, interrupting, 0.3).failures
    assert (failure.rule, failure.source.function) == ("hang", "on_signal")


@pytest.mark.parametrize(
    ("handler", "says"),
    [
        ('printf("%d", answer)', "calls printf"),
        ("close(-1)", "changes errno"),
        ("extern int omp_get_level(void); omp_get_level()", "calls omp_get_level"),
    ],
)
def test_what_is_not_safe_in_a_handler_is_said(sampler, staged, handler, says):
    assert [each.what for each in try_play(staged(sampler(handler)), PLAY).failures] == [says]


def test_the_signals_repeat_with_the_seed_and_the_timer_itself_is_silent(sampler, staged):
    stage = staged(
        sampler('write(1, "x", 1)', f"{PERIODIC}; for (volatile int i = 0; i < 1e7; i++) {{}}")
    )
    play = replace(PLAY, sampling=Sampling(3))
    first, again, other = (stage.perform(replace(play, seed=n), in_detail=True) for n in (1, 1, 2))
    assert first.said["event"] == again.said["event"] != other.said["event"]
    assert len(first.output) == first.samples > 5
    assert stage.perform(play.without(*EVERYWHERE), in_detail=True).output == ""


@pytest.mark.parametrize(
    ("timer", "is_expected"),
    [
        (OF_THIS_THREAD % 1000, lambda samples: samples > 5),
        (OF_THIS_THREAD % 0, lambda samples: samples == 1),
        (OF_THIS_THREAD % 1000 + ", timer_delete(timer)", lambda samples: samples == 0),
        (
            "setitimer(ITIMER_REAL, &(struct itimerval){{60}, {60}}, NULL)",
            lambda samples: not samples,
        ),
    ],
    ids=["periodic", "once", "deleted", "watchdog"],
)
def test_a_timer_signals_as_it_was_set(sampler, staged, timer, is_expected):
    check = "if (syscall(SYS_gettid) != getpid() || details->si_value.sival_int != 7) abort()"
    trial = try_play(staged(sampler(check, timer)), PLAY)
    assert (trial.failures, is_expected(trial.report.samples)) == ([], True)


@pytest.mark.parametrize("sanitizer", ["address", "thread"])
def test_a_sanitized_tool_gets_each_signal(clang, sampler, staged, sanitizer):
    stage = staged(sampler('write(1, "x", 1)', PERIODIC, f"-fsanitize={sanitizer}"))
    trial = try_play(stage, PLAY, in_detail=True)
    assert (trial.failures, len(trial.report.output)) == ([], trial.report.samples)
    assert trial.report.samples > 5
