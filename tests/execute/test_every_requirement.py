"""Each requirement fires. spoilers.yaml says how a trace is made to break it."""

from functools import cache, partial
from pathlib import Path
from random import Random

import pytest
import yaml

from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import find_runtime
from ompt_lint.model.judge.failures import judge_run
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import builtin_suite
from ompt_lint.spec.data import builtin
from ompt_lint.trace.events import event_fields
from ompt_lint.trace.monitoring import Monitoring
from ompt_lint.trace.requirements import Strictness, requirements, selects

STRICTEST = Strictness("6.0", pedantic=True)
SUITE = {scenario.name: scenario for scenario in builtin_suite()}
SAMPLED = ("states/lock", "states/taskwait", "inquiry/masked-filter")
SPOILERS = yaml.safe_load(Path(__file__).with_name("spoilers.yaml").read_text())


def spoiled(events, spoiler):
    kept, late = [], []
    for event in events:
        if not selects(spoiler["at"], event):
            kept.append(event)
        elif "set" in spoiler:
            if (name := spoiler.get("same")) in event:
                spoiler["set"].setdefault(name, event[name])
            kept.append(event | spoiler["set"])
        elif "add" in spoiler:
            kept += event, *({"thread": event["thread"], **each} for each in spoiler["add"])
        else:
            kept += [event] * {"drop": 0, "repeat": 2, "delay": 0}[spoiler["do"]]
            late += [event] * (spoiler["do"] == "delay")
    return [*kept[:-1], *late, kept[-1]]


def nonsense(events):
    """Values that no enumeration has, and NULL."""
    for event in events:
        for field in event_fields()[event["event"]] if event["event"] != "mark" else ():
            if isinstance(value := event.get(field), tuple):
                yield from ((event["event"], field, flags) for flags in ((), (1 << 20,)))
            elif str(value).startswith("ompt_") and field not in ("entry", "what", "name"):
                yield event["event"], field, 99
            elif field.endswith("_data"):
                yield event["event"], field, None


def count(requirement, scenario, header, events, locate=None):
    """The model hides a monitor's finding behind its own, so the monitors also judge alone."""

    def copies():
        for line, event in enumerate(events, 2):
            flags = {"flags": tuple(event["flags"])} if "flags" in event else {}
            yield {**event, **flags, "line": line}

    violations = []
    Monitoring(header, STRICTEST, violations.append).feed_all(copies())
    found = judge_run(scenario, header, copies(), STRICTEST, locate)
    violations += (each for failure in found for each in failure.violations)
    return sum(each.requirement.id == requirement for each in violations)


@pytest.fixture(scope="module")
def real_run(clang):
    runtime = find_runtime(find_runtime(None, clang).path, clang)
    names = {each["run"] for each in SPOILERS.values() if "run" in each} | set(SAMPLED)
    with open_runner([clang], [runtime]) as runner:
        programs = runner.compile([SUITE[name] for name in sorted(names)], clang, runner.folder)

        @cache
        def run(name):
            program = programs[SUITE[name]]
            result = Examiner(runner, STRICTEST).result(SUITE[name], program, clang, runtime)
            locate = partial(program.steps_at, modules=result.header.modules)
            return result.header, result.events, locate

        yield run


def test_every_requirement_has_a_spoiler():
    defects = yaml.safe_load((Path(__file__).parent / "between/device_defects.yaml").read_text())
    assert {*SPOILERS, *(each["breaks"] for each in defects.values())} == set(requirements())


@pytest.mark.parametrize("requirement", [name for name in SPOILERS if "model" in SPOILERS[name]])
def test_it_fires_on_a_spoiled_trace_of_the_model(requirement):
    spoiler = SPOILERS[requirement]
    scenario, requirement = SUITE[spoiler["model"]], spoiler.get("as", requirement)
    header, events = expected_trace(scenario)
    assert not count(requirement, scenario, header, events)
    assert count(requirement, scenario, header, spoiled(events, spoiler))


def test_the_others_fire_on_a_real_run(real_run):
    silent = []
    for requirement, spoiler in SPOILERS.items():
        if "run" in spoiler:
            header, events, locate = real_run(spoiler["run"])
            fired = partial(count, requirement, SUITE[spoiler["run"]], header, locate=locate)
            before = fired(events) if "at" in spoiler else 0
            if fired(spoiled(events, spoiler) if "at" in spoiler else events) <= before:
                silent.append(requirement)
    assert not silent, ", ".join(silent)


@pytest.mark.parametrize("name", SAMPLED)
def test_no_nonsense_from_a_runtime_breaks_the_judge(real_run, name):
    header, events, _ = real_run(name)
    choices, random = sorted(set(nonsense(events)), key=str), Random(0)
    for callback, field, value in random.sample(choices, 25):
        spoiler = {"at": {"event": callback}, "set": {field: value}}
        assert count("run.no-crash", SUITE[name], header, spoiled(events, spoiler)) == 0


@pytest.mark.parametrize("place", ["program-frame", "runtime-frame", "inner-frame", "returned"])
def test_a_stale_enter_frame_is_one_finding_wherever_it_points(real_run, place):
    header, events, locate = real_run("inquiry/masked-filter")
    stale = {
        "enter_frame": builtin("profiles/inquiries.yaml")["places"][place],
        "enter_frame_flags": "runtime",
    }
    changed, during = [], {}
    for event in events:
        during[event["thread"]] = event.get("during", during.get(event["thread"]))
        is_own = event["event"] == "task_info" and not event["level"]
        changed.append(event | stale if is_own and during[event["thread"]] == "program" else event)
    fired = partial(count, scenario=SUITE["inquiry/masked-filter"], header=header, locate=locate)
    frames = (name for name in requirements() if name.startswith("frames."))
    more = [name for name in frames if fired(name, events=changed) > fired(name, events=events)]
    assert more == ["frames.enter-cleared"]
