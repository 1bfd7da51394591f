"""A finding says only what is known of its cause."""

import json
from itertools import product

import pytest

from ompt_lint.execute.support import Support
from ompt_lint.exercise.deviations import CHANGES
from ompt_lint.exercise.draw import suite
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.profile import played_deviations
from ompt_lint.exercise.trial import try_play
from ompt_lint.report.exercise import render
from ompt_lint.trace.check import check_traces
from ompt_lint.trace.events import default_callbacks, spell_out
from ompt_lint.trace.readers import open_trace
from ompt_lint.triage.deviations import deviations
from ompt_lint.triage.patterns import is_like


def test_a_crash_by_chance_is_one_flaky_finding_that_blames_nothing(tool, search):
    library = tool("""#include <sys/random.h>
    static void on_end(void) {
      unsigned char chance;
      getrandom(&chance, 1, 0);
      if (chance < 20) abort();
      if (chance < 40) *(volatile int *)0 = 1;
    }
    static void start(void) { ON(thread_end, on_end); }""")
    result = search(library, 8, without=["skipped-*", "early-start", "*/*"], folder=None)
    [finding] = json.loads(render(result, "json"))["findings"]
    assert (finding["liberties"], len(finding["also"]), len(result.entries)) == ([], 1, 2)
    assert finding["flaky"]["shown"] < finding["flaky"]["runs"] == 100
    assert finding["message"].endswith("of 100 runs of one play")


PAIRS = """\
#include <stdio.h>
static void on_work(int type, ompt_scope_endpoint_t endpoint, void *region, ompt_data_t *task) {
  fputs("earlier words\\n", stderr);
  if (endpoint == ompt_scope_begin) task->value++;
  else if (!task->value-- || %s) puts("fatal: no begin"), puts("goodbye"), abort();
}
static void start(void) { ON(work, on_work); }
"""


def test_needing_a_skipped_event_is_a_warning_with_the_tool_s_message(tool, search):
    result = search(tool(PAIRS % "0"), 12, folder=None)
    [finding] = result.outcome().findings
    assert (finding.severity, result.cases[0].liberties) == ("warning", ["skipped-events"])
    assert "it says 'fatal: no begin'" in finding.message
    assert result.cases[0].failure.incident.last_words == [
        "earlier words",
        "fatal: no begin",
        "goodbye",
    ]
    text = render(result, "text")
    assert text.index("[exercise/crash]") < text.index("Known runtime deviations")


def test_a_crash_that_an_ordinary_play_also_shows_stays_an_error(tool, search):
    [finding] = (
        search(tool(PAIRS % "type == ompt_work_distribute"), 16, folder=None).outcome().findings
    )
    assert finding.severity == "error"


def test_a_crash_under_a_deviation_is_a_warning_that_names_it(tool, search):
    library = tool("""static void on_region(void *t, void *f, ompt_data_t *r) { r->ptr = r; }
    static void on_task(int endpoint, ompt_data_t *region, void *task, int size, int index) {
      if (endpoint == ompt_scope_begin && !index) *(volatile char *)region->ptr;
    }
    static void start(void) { ON(parallel_begin, on_region), ON(implicit_task, on_task); }""")
    result = search(library, 24)
    [finding] = json.loads(render(result, "json"))["findings"]
    assert (finding["severity"], finding["deviations"]) == ("warning", ["clang/one-team"])
    assert "clang/one-team of LLVM 10 to 23" in finding["message"]
    assert (finding["line"], bool(finding["replay"])) == (3, True)


@pytest.mark.parametrize("flags", [(), ("-fsanitize=address",)])
def test_growth_is_found_where_the_memory_was_allocated(clang, tool, search, flags):
    code = """static void *freed(void) { return malloc(4000); }
    static void *kept(void) { return calloc(1, 50); }
    static void on_begin(void *t, void *f, ompt_data_t *region) { region->ptr = freed(), kept(); }
    static void on_end(ompt_data_t *region) { free(region->ptr); }
    static void start(void) { ON(parallel_begin, on_begin), ON(parallel_end, on_end); }"""
    [case] = search(tool(code, *flags), 2, folder=None).cases
    assert [place.function for place in case.failure.short_stack][-2:] == ["kept", "on_begin"]


def test_each_played_deviation_is_a_known_one_with_edits_or_a_function():
    for name, played in played_deviations().items():
        assert (name in deviations(), bool(played.edits)) == (True, name not in CHANGES)


# To name the others, `trace` would need the program's text or its pedantic requirements.
NAMED_BY_TRACE = [
    *("clang/one-team", "clang/one-team-stale-data", "clang/untied-switch", "clang/test-lock"),
    *("clang/cancelled-loop-end", "gcc/single-end"),
]


def first_play_with(name):
    steps = played_deviations()[name].steps
    scenarios = [each for each in suite() if not steps or each.has(*steps)]
    plays = (Play(each, "6.0", order) for order, each in product(range(3), scenarios))
    return next(p for each in plays if (p := each.deviating(frozenset([name]))).deviations)


@pytest.mark.parametrize("name", sorted(played_deviations().keys() - {"clang/device-lookup"}))
def test_a_played_deviation_reaches_the_tool(name, staged, tmp_path, monkeypatch):
    play, stage, recorded = first_play_with(name), staged(Support(None, tmp_path).recorder()), []
    monkeypatch.setenv("OMPT_LINT_CALLBACKS", ",".join(default_callbacks()))
    for trace, each in {tmp_path / "plain": play.without(name), tmp_path / "trace": play}.items():
        monkeypatch.setenv("OMPT_LINT_TRACE", str(trace))
        assert "done" in stage.perform(each, in_detail=True).said
        with open_trace(trace) as (_, events):
            recorded.append(list(map(spell_out, events)))
    assert recorded[0] != recorded[1]
    if name in NAMED_BY_TRACE:
        [finding] = check_traces([trace], "6.0").findings
        patterns = deviations()[name].signatures
        assert any(is_like(finding.requirement, each["requirement"]) for each in patterns)
        assert finding.deviation == name or name.startswith("gcc/")


def test_a_deviating_device_has_a_lookup_that_finds_nothing(tool, staged):
    stage = staged(
        tool("""static void on_device(int n, char *t, void *d, ompt_function_lookup_t find) {
      if (find && !find("ompt_start_trace")) abort();
    }
    static void start(void) { ON(device_initialize, on_device); }""")
    )
    play = first_play_with("clang/device-lookup")
    assert [each.what for each in try_play(stage, play).failures] == ["aborts"]
    assert try_play(stage, play.without("clang/device-lookup")).failures == []
