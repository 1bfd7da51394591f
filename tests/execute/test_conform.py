import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.toolchain import compiler_library, find_compiler
from ompt_lint.report.conform import render

RELEASES = (9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23)
# tests/triage holds these to the list of deviations.
METHODS = ("critical", "tree", "atomic", "one-thread")


@pytest.fixture(scope="module")
def history(clang, corpus):
    """The verdict of each chosen scenario on each release."""
    runtimes = {str(corpus(f"runtime-{release}")): release for release in RELEASES}
    chosen = [
        "locks/test-*",
        "dispatch/dynamic",
        "target/region",
        *(f"reduction/{m}" for m in METHODS),
    ]
    results = run_suite(list(runtimes), select=chosen, compiler=clang.command).results
    return {(result.scenario.name, runtimes[result.runtime.name]): result for result in results}


@pytest.mark.parametrize("name", ["test-lock", "test-nest-lock", "test-lock-fails"])
def test_the_test_lock_kinds_are_wrong_up_to_16(history, name):
    for release in RELEASES:
        result = history[f"locks/{name}", release]
        assert result.verdict == ("fail" if release <= 16 else "pass")
        assert ("locks.test" in {f.requirement for f in result.failures}) == (release <= 16)


@pytest.mark.parametrize(("name", "first"), [("dispatch/dynamic", 15), ("target/region", 17)])
def test_a_callback_is_unsupported_before_its_release(history, name, first):
    for release in RELEASES:
        assert history[name, release].verdict == ("pass" if release >= first else "unsupported")


def test_reductions_are_reported_by_every_method_but_atomic(history):
    for release in RELEASES:
        verdicts = [history[f"reduction/{method}", release].verdict for method in METHODS]
        assert verdicts == (
            ["unsupported"] * 4 if release == 9 else ["pass", "pass", "fail", "pass"]
        )


@pytest.mark.parametrize("compiler", ["clang-19", "gcc"])
def test_a_huge_loop_is_not_taken_for_a_hang(clang, corpus, tree, compiler):
    size = f"iterations: {2**40}"
    kinds = ("static", "dynamic", "guided")
    steps = [f"loop: {{{size}, schedule: {kind}, chunk: {2**38}}}" for kind in kinds]
    text = "version: 1\nsteps:\n- parallel:\n    steps:\n" + "".join(f"    - {s}\n" for s in steps)
    scenarios = [tree({"huge.yaml": text})]
    [result] = run_suite([corpus("runtime-23")], scenarios=scenarios, compiler=compiler).results
    assert result.events[-1]["status"] == 0


def test_a_huge_loop_that_the_compiler_really_runs_is_no_verdict(corpus, tree):
    loop = {"iterations": 2**40, "schedule": "dynamic", "chunk": 2**38, "index": "unsigned long"}
    text = json.dumps({"version": 1, "steps": [{"loop": {**loop, "reduction": True}}]})
    options = {"scenarios": [tree({"huge.yaml": text})], "compiler": "gcc", "timeout": 2}
    [result] = run_suite([corpus("runtime-23")], **options).results
    assert (result.verdict, "huge loop" in result.reason) == ("unsupported", True)


def test_junit_counts_its_cases(whole_suite):
    suite = ElementTree.fromstring(render(whole_suite, "junit"))[0]
    failed = sum(result.verdict == "fail" for result in whole_suite.results)
    assert (suite.get("tests"), suite.get("failures")) == (
        str(len(whole_suite.results)),
        str(failed),
    )


def test_users_text_stays_text(clang, tree):
    hostile = '<script>"|*/ ??/ %s \\'
    text = json.dumps(hostile)
    scenario = f"version: 1\nsummary: {text}\nsteps: [{{error: {{message: {text}}}}}, target]"
    conformance = run_suite(scenarios=[tree({"<b>|.yaml": scenario})], compiler=clang.command)
    [result] = conformance.results
    assert [event["message"] for event in result.events if event["event"] == "error"] == [hostile]
    assert not re.search(r'<script>"|<b>\|', render(conformance, "html"))
    assert "<b>|" not in render(conformance, "markdown")
    assert ElementTree.fromstring(render(conformance, "junit"))[0][0].get("name") == "<b>|"


def test_ci_fails_only_on_new_failures(cli, clang, tmp_path):
    known = tmp_path / "known.yaml"
    run = ("conform", "--select", "locks/lock", "--select", "tasks/mergeable")
    assert cli(*run, "--write-known", known).returncode == 0
    done = cli(*run, "--known", known)
    assert done.returncode == 0
    assert "1 pass, 1 known" in done.stdout
    known.write_text("version: 1\nfailures: [{scenario: locks/*}, {scenario: '*', runtime: other}]")
    done = cli(*run, "--known", known, "--format", "json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert [entry["scenario"] for entry in report["no_longer_failing"]] == ["locks/*"]
    assert [(r["scenario"], r["verdict"], len(r["findings"])) for r in report["results"]] == [
        ("locks/lock", "pass", 0),
        ("tasks/mergeable", "fail", 1),
    ]


def test_the_user_s_openmp_settings_do_not_change_a_verdict(clang, monkeypatch):
    monkeypatch.setenv("OMP_TOOL", "disabled")
    assert run_suite(select=["parallel/team"]).results[0].verdict == "pass"


def test_the_default_runtime_is_the_one_a_program_would_load(clang, corpus, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/absent::{corpus('runtime-16')}/lib")
    assert run_suite(select=["locks/test-lock"]).results[0].verdict == "fail"


def test_a_league_s_stray_region_is_not_blamed_on_the_step_before(clang, tree):
    scenario = "version: 1\ncallbacks: [parallel_begin]\nsteps: [parallel, teams]"
    [result] = run_suite(scenarios=[tree({"s.yaml": scenario})]).results
    assert not result.failures
    assert {(w.requirement, w.step.kind) for w in result.warnings} <= {
        ("parallel.league-only", "teams"),
        ("parallel.league-only", "scenario"),
    }
    assert result.warnings


def test_a_missing_entry_point_is_no_verdict_on_the_runtime(clang, corpus):
    [result] = run_suite(
        [corpus("runtime-12")], select=["tool/error"], compiler=clang.command
    ).results
    assert (result.verdict, result.reason) == ("unsupported", "the runtime lacks __kmpc_error")


def test_a_crash_a_hang_and_a_wrong_result_are_told_apart(clang, corpus, tree):
    steps = {
        "crash": "error",
        "hang": "parallel: {steps: [{cancel: {only: 0}}]}",
        "wrong-result": "lock: {nest: true, steps: [{task: {if: false, steps: [failed_test]}}]}",
    }
    folder = tree({f"{rule}.yaml": f"version: 1\nsteps:\n- {step}" for rule, step in steps.items()})
    runtimes = [corpus("runtime-14")]
    results = run_suite(runtimes, scenarios=[folder], compiler=clang.command, timeout=5).results
    assert len(results) == 3
    for result in results:
        assert result.scenario.name in {failure.first.rule for failure in result.failures}


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_the_compiler_changes_the_verdict(clang, corpus):
    chosen = ["worksharing/loop-static", "locks/lock", "target/region"]
    results = run_suite([corpus("runtime-23")], select=chosen, compiler="gcc").results
    assert [result.verdict for result in results] == ["pass", "unsupported", "fail"]


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_a_runtime_without_ompt_is_not_a_pass(cli, clang):
    libgomp = compiler_library(find_compiler("gcc"), "libgomp.so")
    done = cli("conform", "--runtime", libgomp, "--select", "locks/lock")
    assert done.returncode == 2
    assert "does not start OMPT tools" in done.stdout


def test_a_runtime_that_cannot_find_its_own_symbol_is_broken_and_not_unsupported(clang, tmp_path):
    source, broken = tmp_path / "broken.c", tmp_path / "libomp.so"
    source.write_text("void absent(void); void omp_set_lock(void *lock) { absent(); }")
    # Under another name, so that the library in front of it can load it.
    real = compiler_library(clang, "libomp.so").read_bytes()
    (tmp_path / "libreal.so5").write_bytes(real.replace(b"libomp.so.5\0", b"libreal.so5\0"))
    (tmp_path / "versions").write_text("VERSION { omp_set_lock; };")
    link = f"-Wl,--no-as-needed,-rpath,{tmp_path},--version-script,{tmp_path / 'versions'}"
    build = ["gcc", "-shared", "-fPIC", source, link, tmp_path / "libreal.so5", "-o", broken]
    subprocess.run(build, check=True)
    [result] = run_suite([broken], select=["locks/lock"], compiler=clang.command).results
    assert result.verdict == "error"
    assert "undefined symbol: absent" in result.reason


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--runtime", "absent.so"), "absent.so: no such runtime library"),
        (("--select", "locks/tset-lock"), "did you mean 'locks/test-lock'"),
        (("--compiler", "absent-cc"), "no compiler 'absent-cc'"),
        (("-o", "absent/report.html"), "its folder does not exist"),
    ],
)
def test_a_bad_option_is_a_clear_error(cli, clang, options, cause):
    done = cli("conform", *options)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("scenario", "requirement", "first", "last"),
    [
        ("start/first-step/control_tool", "tool.control", 14, 21),
        ("parallel/one-team", "parallel.league-region", 14, 23),
        ("inquiry/taskloop", "addresses.not-in-runtime", 14, 23),
        ("entry-points/no-devices", "inquiry.devices", 16, 22),
        ("entry-points/devices", "start.device-number", 17, 22),
        ("start/hard-pause", "run.no-crash", 14, 23),
    ],
)
def test_a_reported_bug_shows_on_its_releases(clang, corpus, scenario, requirement, first, last):
    runtimes = [f"{release}={corpus(f'runtime-{release}')}" for release in range(first, 24)]
    results = run_suite(runtimes, select=[scenario], compiler=clang.command).results
    shows = [requirement in {f.requirement for f in result.failures} for result in results]
    assert shows == [release <= last for release in range(first, 24)]


def test_a_missing_symbol_version_costs_only_the_scenarios_that_need_it(clang, corpus):
    chosen = ["locks/lock", "start/soft-pause"]
    results = run_suite([corpus("runtime-12")], select=chosen, compiler="gcc").results
    assert [(result.verdict, result.reason) for result in results] == [
        ("pass", ""),
        ("unsupported", "the runtime lacks version `OMP_5.0'"),
    ]


def test_an_installation_is_judged_as_a_program_meets_it(clang, monkeypatch):
    folder = compiler_library(clang, "libomptarget.so").parent
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    [alone] = run_suite(select=["target/region"]).results
    [named] = run_suite([folder], select=["target/region"]).results
    monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))
    [on_path] = run_suite(select=["target/region"]).results
    assert [alone.verdict, named.verdict, on_path.verdict] == ["fail", "pass", "pass"]


def test_a_path_that_is_not_utf_8_gets_a_reproducer_that_runs(cli, clang, corpus, tmp_path):
    (runtime := tmp_path / "caf\udce9").mkdir()
    shutil.copy(corpus("runtime-16") / "lib/libomp.so", runtime)
    options = ("--select", "locks/test-lock", "--reproducers", tmp_path / "bugs")
    assert cli("conform", "--runtime", runtime, *options).returncode == 1
    script = next(tmp_path.glob("bugs/*/run.sh"))
    assert subprocess.run([script], capture_output=True).returncode == 1
