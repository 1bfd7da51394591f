"""Each reproducer, run exactly as written, shows its defect."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from statistics import median

import pytest

from ompt_lint.execute.conform import builtin_suite_for, run_suite
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.reproducer.folder import reproducers_for, slug
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.fuzz.mutants import MUTATIONS, mutate
from ompt_lint.model.judge.failures import judge_run
from ompt_lint.model.scenario import build_scenario
from ompt_lint.output.files import write_into
from ompt_lint.report.conform.comparison import cause_rows
from ompt_lint.trace.requirements import Strictness
from ompt_lint.triage.causes import causes_of


def run(folder, **variables):
    # The system's tools alone: a reproducer needs nothing of ompt-lint's.
    environment = {"PATH": os.defpath, **{name: str(value) for name, value in variables.items()}}
    return subprocess.run([folder / "run.sh"], env=environment, capture_output=True, text=True)


def shows(folder):
    done = run(folder, ENOUGH=1)
    assert re.search(r"(?s)expected: .*\nfound: .* in \d+ of \d+ runs", done.stdout), done
    return done.returncode == 1


def test_each_runtime_s_reproducer_of_each_cause_shows_it_and_passes_where_it_is_fixed(
    clang, corpus, tmp_path
):
    """These are the page's, which nothing has tried before."""
    runtimes = [f"{name}={corpus(f'runtime-{name}')}" for name in ("16", "23", "intel")]
    conformance = run_suite(runtimes, select=["known"], compiler=clang.command)
    folders, lengths = {}, []
    for runtime, causes in conformance.causes.items():
        for cause in (each for each in causes if each.severity == "error"):
            reproducer = reproducers_for(conformance.result_with(cause.first), cause)[0]
            assert reproducer.result.runtime == runtime
            folder = tmp_path / slug(runtime.name, cause.id)
            write_into(folder, reproducer.files)
            folders[folder] = cause.deviation
            lengths.append(reproducer.files["reproducer.c"].count("\n"))
    assert len(folders) > 150
    assert median(lengths) < 150
    with ThreadPoolExecutor(2) as pool:
        hidden = [
            f for f, shown in zip(folders, pool.map(shows, folders), strict=True) if not shown
        ]
    assert [folder.name for folder in hidden if not folders[folder].race] == []
    free = [
        (tmp_path / slug(next(iter(row.own)).name, row.cause.id), runtime.path)
        for row in cause_rows(conformance)
        for runtime, cell in zip(conformance.runtimes, row.cells, strict=True)
        if cell == "free" and row.cause.severity == "error" and not row.cause.deviation.race
    ]
    assert len(free) > 10
    failing = [folder.name for folder, path in free if run(folder, RUNTIME=path, RUNS=2).returncode]
    assert failing == []


def test_a_cause_of_a_large_scenario_gets_one_small_folder(cli, clang, corpus, tree):
    steps = "[{parallel: {threads: 2, steps: [barrier, {lock: {test: true}}, critical]}}, taskwait]"
    root = tree({f"{name}.yaml": f"version: 1\nsteps: {steps}" for name in "ab"})
    options = "--runtime", corpus("runtime-16"), "--reproducers", root / "bugs"
    assert cli("conform", root / "a.yaml", root / "b.yaml", *options).returncode == 1
    [folder] = (root / "bugs").iterdir()
    assert "#pragma" not in (folder / "reproducer.c").read_text()
    assert "ompt-lint" not in (folder / "lit-test.c").read_text()
    assert shows(folder)


@pytest.fixture
def test_lock(cli, clang, corpus, tmp_path):
    options = "--runtime", corpus("runtime-16"), "--select", "locks/test-lock"
    cli("conform", *options, "--reproducers", tmp_path / "it's here")
    return next((tmp_path / "it's here").iterdir())


def test_a_reproducer_passes_on_a_runtime_with_the_fix(test_lock, corpus, tmp_path):
    moved = shutil.move(test_lock, tmp_path / "else where")
    assert run(moved).returncode == 1
    assert run(moved, RUNTIME=corpus("runtime-17")).returncode == 0


def first_reproducer(clang, runtime, scenario):
    conformance = run_suite([str(runtime)], select=[scenario], compiler=clang.command)
    [causes] = conformance.causes.values()
    [cause] = (each for each in causes if each.deviation and each.deviation.scenario == scenario)
    return reproducers_for(conformance.result_with(cause.first), cause)[0]


def runs_that_passed(done):
    said = re.search(r"expected: .*\nfound: exit status 0\n.* in 0 of (\d+) runs", done.stdout)
    assert said and done.returncode == 0, done
    return int(said[1])


def test_only_a_race_that_hides_gets_more_runs(clang, corpus, tmp_path):
    """A crash that a release has fixed stands in for the race, as it is sure to stay hidden."""
    steady = first_reproducer(clang, corpus("runtime-15"), "known/clang/error-crash")
    write_into(tmp_path / "steady", steady.files)
    write_into(race := tmp_path / "race", replace(steady, share=0.5).files)
    fixed = corpus("runtime-19")
    assert runs_that_passed(run(tmp_path / "steady", RUNTIME=fixed)) == 10
    assert runs_that_passed(run(race, RUNTIME=fixed)) > 10
    assert runs_that_passed(run(race, RUNTIME=fixed, RUNS=3)) == 3
    assert "in 10 of 10 runs" in run(race).stdout


def test_a_known_race_is_still_one_without_its_trial(clang, corpus):
    known = first_reproducer(clang, corpus("runtime-19"), "known/clang/race-shrinking-team")
    document = {k: v for k, v in known.result.scenario.document.items() if k != "trial"}
    shrunk = replace(known.result, scenario=build_scenario(document, "shrunk"))
    assert "patience=5" in replace(known, result=shrunk).files["run.sh"]


def test_a_reproducer_that_cannot_run_does_not_pass(test_lock):
    assert run(test_lock, RUNTIME="/absent/libomp.so").returncode == 2
    assert run(test_lock, COMPILER="false").returncode == 2


def test_a_folder_with_other_files_is_refused(cli, clang, tree):
    done = cli("conform", "--reproducers", tree({"notes.txt": "mine"}))
    assert (done.returncode, "not an empty folder" in done.stderr) == (2, True)


def passing_runs(command, library, areas):
    compiler = find_compiler(command)
    runtime = find_runtime(library, compiler)
    suite = [each for each in builtin_suite_for(compiler) if each.name.partition("/")[0] in areas]
    with open_runner([compiler], [runtime], 10) as runner:
        examiner = Examiner(runner, Strictness())
        programs = runner.compile(suite, compiler, runner.folder)
        results = [examiner.result(each, programs[each], compiler, runtime) for each in suite]
    return [each for each in results if each.verdict == "pass"]


def planted_causes(results, random, count, mutations=MUTATIONS):
    """Each from a real run that passes, in which one event is damaged."""
    while count:
        result = random.choice(results)
        mutant = mutate(list(result.events), random.choice(mutations), random)
        if not mutant or not mutant.is_forbidden():
            continue
        events = [{**event, "line": line} for line, event in enumerate(mutant.events, 2)]
        found = judge_run(result.scenario, result.header, events, Strictness())
        damaged = replace(result, events=events, failures=[f for f in found if f.is_error])
        for cause in [each for each in causes_of(damaged.sightings) if not each.deviation][:1]:
            count -= 1
            yield mutant, damaged, cause


def test_the_check_for_a_damaged_event_passes_on_the_runtime_that_did_no_damage(
    clang, corpus, tmp_path
):
    areas = ["locks", "parallel", "sync", "tasks", "worksharing"]
    passing = passing_runs(clang.command, corpus("runtime-19"), areas)
    folders, mutations = {}, [each for each in MUTATIONS if each != "reorder"]
    for mutant, damaged, cause in planted_causes(passing, Random(1), 60, mutations):
        first, *others = reproducers_for(damaged, cause)
        assert all(each.files for each in others)
        if first.check:
            write_into(folder := tmp_path / str(len(folders)), first.files)
            folders[folder] = f"{len(folders)} {mutant}: {first.check.expected}"
    statuses = {what: run(folder, RUNS=1).returncode for folder, what in folders.items()}
    assert list(statuses.values()).count(0) > 45
    # The runs, and so the mutants, differ from time to time. A few in a thousand get a wrong check.
    assert list(statuses.values()).count(1) <= 2, statuses
