"""The stand-in runtime does only what the specification allows, and answers truthfully."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ompt_lint.execute.support import Support
from ompt_lint.exercise.draw import Deck, scenario_of, suite
from ompt_lint.exercise.examples import build_tool
from ompt_lint.exercise.liberties import CHANGES
from ompt_lint.exercise.play import IllegalTrace, Play
from ompt_lint.exercise.profile import liberties
from ompt_lint.exercise.staging import set_stage
from ompt_lint.exercise.trial import try_play
from ompt_lint.spec.interface import load_interface
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.trace.check import check_traces
from ompt_lint.trace.events import default_callbacks, enumerated_fields, older_forms
from ompt_lint.trace.readers import open_trace

DECK = Deck(7, VERSIONS, frozenset(liberties()), frozenset(default_callbacks()))


def test_every_drawn_trace_is_legal_and_has_its_version_s_values():
    for number in range(len(suite()) + 150):
        play = next(DECK.plays(number))
        known = load_interface(play.version).enumerators
        for event in play.script.events:
            for name in enumerated_fields(event["event"]):
                values = event[name] if isinstance(event[name], tuple) else [event[name]]
                is_dispatched = not event["event"].endswith(("_emi", "error"))
                assert not is_dispatched or set(values) <= set(known), (play, event)


@pytest.mark.parametrize("name", CHANGES)
def test_each_liberty_changes_some_trace(name):
    assert liberties()[name].by == "trace"
    plays = (Play(each, "6.0", order) for order in range(1, 9) for each in suite()[::-1])
    assert any(
        p.script.lines != replace(p, liberties=frozenset([name])).script.lines for p in plays
    )


def test_a_trace_that_our_monitors_refuse_is_not_played(monkeypatch):
    monkeypatch.setitem(CHANGES, "other-threads", lambda events, random: iter(events[1:]))
    with pytest.raises(IllegalTrace, match=r"threads\.lifetime"):
        assert Play(
            scenario_of(["parallel"], "s"), "6.0", 0, 0, frozenset(["other-threads"])
        ).script


def test_what_reaches_a_tool_passes_trace(tmp_path, monkeypatch):
    """The recorder is the tool, so this judges the runtime's C too."""
    support = Support(None, tmp_path)
    older = [older_forms().get(name, name) for name in default_callbacks()]
    stage, seen = set_stage(support.recorder(), support, (), 20), set()
    for number in range(0, 160, 2):
        *_, play = DECK.plays(number)
        trace = tmp_path / f"trace-{number}"
        monkeypatch.setenv("OMPT_LINT_TRACE", str(trace))
        monkeypatch.setenv(
            "OMPT_LINT_CALLBACKS", ",".join(older if number % 3 else default_callbacks())
        )
        report = stage.perform(replace(play, rounds=min(play.rounds, 3)), in_detail=True)
        assert ("done" in report.said, report.incidents) == (True, [])
        outcome = check_traces([trace], play.version)
        assert ([f for f in outcome.findings if f.severity == "error"], outcome.unchecked) == (
            [],
            [],
        ), play
        with open_trace(trace) as (_, events):
            seen |= {event["event"] for event in events}
    assert len(seen) > 25


def test_the_entry_points_agree_with_the_events(tmp_path):
    tool = build_tool(Path(shutil.copy(Path(__file__).with_name("inquiring_tool.c"), tmp_path)))
    stage = set_stage(tool, Support(None, tmp_path), (), 20)
    printed = ""
    for number in range(len(suite())):
        play = replace(next(DECK.plays(number)), answers=())
        trial = try_play(stage, play, in_detail=True)
        assert (trial.status, trial.failures) == ("judged", []), trial.report.output
        printed += trial.report.output
    assert "traced a kernel" in printed


def test_the_manual_lists_every_liberty():
    page = (Path(__file__).parents[2] / "docs/exercise.md").read_text()
    for each in liberties().values():
        assert f"| `{each.name}` | {each.section} | {each.says} |" in page


def test_untied_tasks_move_between_threads():
    [scenario] = (each for each in suite() if each.name == "moving-tasks")
    scripts = [Play(scenario, "6.0", order).script for order in range(1, 21)]
    assert sum(any(event.get("has_moved") for event in s.events) for s in scripts) >= 10


def test_workers_are_late_only_under_their_liberty():
    scenario = scenario_of([{"parallel": {"threads": 4, "steps": ["parallel"]}}], "s")

    def late(*taken):
        scripts = (Play(scenario, "6.0", order, 0, frozenset(taken)).script for order in range(10))
        return sum(any(event.get("is_late") for event in each.events) for each in scripts)

    assert (late(), late("late-workers")) == (0, 10)
