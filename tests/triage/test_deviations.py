import shutil
from pathlib import Path

import pytest

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import find_runtime
from ompt_lint.model.scenario import SUITE_DIR, build_scenario, builtin_suite
from ompt_lint.model.steps import KNOWN_FACTS, definitions
from ompt_lint.spec.data import builtin
from ompt_lint.trace.events import callback_signatures, event_fields
from ompt_lint.trace.requirements import Strictness, requirements
from ompt_lint.trace.state.circumstances import CIRCUMSTANCES
from ompt_lint.triage.causes import Harm
from ompt_lint.triage.deviations import deviations
from ompt_lint.triage.expectations import read_expectations
from ompt_lint.triage.patterns import is_like

DOCS = Path(__file__).parents[2] / "docs"
# It rests on what an uninitialized variable of the program holds.
UNSTEADY = {"gcc/taskloop-before-cancel"}


def listed(value):
    return value if isinstance(value, list) else [value]


def test_the_data_the_page_the_list_and_the_scenarios_agree():
    scenarios = {SUITE_DIR / f"{each.scenario}.yaml" for each in deviations().values()}
    assert scenarios == set(SUITE_DIR.glob("known/*/*.yaml"))
    assert len(deviations()) == len(builtin("deviations.yaml")["deviations"])
    page = (DOCS / "deviations.md").read_text()
    headings = [line.removeprefix("### ") for line in page.splitlines() if line.startswith("### ")]
    assert headings == [each.title for each in deviations().values()]
    entries = read_expectations(DOCS / "deviations/known.yaml").entries
    assert [entry.deviation for entry in entries] == list(deviations())


def test_a_range_of_versions_passes_over_releases_that_were_not_measured():
    assert deviations()["clang/test-lock"].versions == "LLVM 9 to 16"


@pytest.mark.parametrize("deviation", deviations().values(), ids=list(deviations()))
def test_no_name_in_a_deviation_is_misspelt(deviation):
    assert deviation.requirement in requirements()
    assert set(deviation.callbacks) <= set(callback_signatures())
    assert set(deviation.seen) <= set(builtin("deviations.yaml")["releases"])
    known = {
        "requirement": requirements(),
        "event": event_fields(),
        "problem": builtin("wording.yaml")["problems"],
        "within": CIRCUMSTANCES,
        "outside": CIRCUMSTANCES,
    }
    facts = {
        *KNOWN_FACTS,
        *builtin("schema/scenario.yaml")["properties"],
        "kind",
        "dependence_types",
    }
    for pattern in (*deviation.signatures, {"requirement": list(deviation.aftermath)}):
        for key in known.keys() & pattern.keys():
            for wanted in listed(pattern[key]):
                assert any(is_like(name, wanted) for name in known[key]), wanted
        paths = (
            path
            for key in ("step", "inside", "has", "lacks")
            for path in listed(pattern.get(key, []))
        )
        for selector in (each for path in paths for each in listed(path)):
            assert selector.keys() <= facts
            assert isinstance(kinds := selector.get("kind", []), dict) or {*listed(kinds)} <= {
                *definitions()
            }


def check_causes(conformance, family, release):
    [causes] = conformance.causes.values()
    assert [cause.id for cause in causes if not cause.deviation] == []
    shown = {cause.id for cause in causes if cause.deviation.scenario in cause.scenarios}
    own = {n for n, each in deviations().items() if n.startswith(family) and release in each.seen}
    assert own - shown - UNSTEADY == set()
    assert [cause.harm for cause in causes] == sorted(cause.harm for cause in causes)
    assert all(cause.severity == "note" for cause in causes if cause.deviation.legal)
    return causes


def test_the_suite_shows_each_deviation_of_the_system_s_runtime_and_nothing_else(whole_suite):
    assert {result.verdict for result in whole_suite.results} == {"pass", "fail", "unsupported"}
    causes = check_causes(whole_suite, "clang", 19)
    assert all(cause.id.startswith("clang/") for cause in causes)
    assert "clang/cancel-by-one-thread" in [c.id for c in causes if c.harm is Harm.BREAKS_PROGRAMS]


@pytest.mark.parametrize(
    ("family", "compiler", "language", "release"),
    [
        ("clang", "clang-19", "c", 16),
        ("gcc", "gcc", "c", 23),
        ("flang", "flang-new-19", "fortran", 23),
    ],
)
def test_each_deviation_shows_in_its_own_scenario(
    clang, corpus, family, compiler, language, release
):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    runtimes, select = [corpus(f"runtime-{release}")], [f"known/{family}"]
    check_causes(
        run_suite(runtimes, select=select, compiler=compiler, language=language), family, release
    )


def test_helper_threads_that_never_begin_are_known_under_any_device_construct(clang, corpus):
    conformance = run_suite([corpus("runtime-18")], select=["target/*nowait*"])
    [causes] = conformance.causes.values()
    assert [cause.id for cause in causes if not cause.deviation] == []
    [helpers] = (cause for cause in causes if cause.id == "clang/target-helper-threads")
    assert "target/data-nowait" in helpers.scenarios


def test_a_trial_goes_on_until_the_scenario_s_own_deviation_shows(clang, corpus, monkeypatch):
    """The first run is a real one on a release with the fix, and the next on one without."""
    broken, fixed = (find_runtime(corpus(f"runtime-{n}"), clang) for n in (16, 19))
    name = "known/clang/test-lock"
    [document] = (each.document for each in builtin_suite() if each.name == name)
    scenario = build_scenario({**document, "trial": {"runs": 3}}, name)
    with open_runner([clang], [broken, fixed]) as runner:
        program = runner.compile([scenario], clang, runner.folder)[scenario]
        runs = [runner.run(scenario, program, clang, each) for each in (fixed, broken)]
        monkeypatch.setattr(type(runner), "run", lambda *_: runs.pop(0))
        result = Examiner(runner, Strictness()).result(scenario, program, clang, broken)
    assert "clang/test-lock" in {each.deviation_id for each in result.sightings}
