"""What the terminal report, the JSON and the macros tell their readers."""

import json
import re
import subprocess

import pytest

from ompt_lint.execute.conform import run_suite
from ompt_lint.report.conform import render


@pytest.fixture(scope="module")
def pair(clang, corpus):
    runtimes = [f"LLVM {release}={corpus(f'runtime-{release}')}" for release in (16, 23)]
    chosen = ["locks/test-lock", "locks/lock", "target/region", "known/clang/test-lock"]
    return run_suite(runtimes, select=chosen, compiler=clang.command)


def macros_in(header, clang, tmp_path):
    (tmp_path / "features.h").write_text(header)
    command = [clang.command, "-Werror", "-Wall", "-dM", "-E", tmp_path / "features.h"]
    return dict(re.findall(r"OMPT_LINT_(\w+) (\d)", subprocess.check_output(command, text=True)))


def test_the_terminal_report_fits_two_screens_and_names_every_cause(whole_suite):
    text = render(whole_suite, "text")
    assert text.count("\n") <= 80
    causes = whole_suite.causes[whole_suite.runtimes[0]]
    places = [re.search(rf"{re.escape(each.id)}(?![\w-])", text).start() for each in causes]
    assert [c.harm for _, c in sorted(zip(places, causes, strict=True))] == [c.harm for c in causes]


def test_a_build_reads_the_verdicts_as_macros(pair, clang, tmp_path):
    header = render(pair, "c-header")
    macros = macros_in(header, clang, tmp_path)
    assert macros["HOLDS_LOCKS_TEST"] == macros["HAS_CALLBACK_TARGET_EMI"] == "0"
    assert macros["RELIABLE_CALLBACK_LOCK_INIT"] == macros["PASSES_LOCKS_LOCK"] == "1"
    assert "RELIABLE_CALLBACK_CANCEL" not in macros
    assert macros["DEVIATION_CLANG_TEST_LOCK"] == "1"
    assert re.search(r"DEVIATION_CLANG_TEST_LOCK 1 .*is reported as omp_set_lock", header)
    script = render(pair, "cmake") + "".join(
        f'message("{name} ${{OMPT_LINT_{name}}}")\n' for name in macros
    )
    (tmp_path / "features.cmake").write_text(script)
    done = subprocess.run(["cmake", "-P", tmp_path / "features.cmake"], capture_output=True)
    assert dict(line.split() for line in done.stderr.decode().splitlines()) == macros


def test_no_macro_calls_a_callback_reliable_that_a_deviation_spoils(whole_suite, clang, tmp_path):
    macros = macros_in(render(whole_suite, "c-header"), clang, tmp_path)
    assert macros["RELIABLE_CALLBACK_CANCEL"] == macros["DEVIATION_CLANG_TEST_LOCK"] == "0"
    few = run_suite(select=["cancel/taskgroup"], compiler=clang.command)
    assert "RELIABLE_CALLBACK_CANCEL" not in macros_in(render(few, "c-header"), clang, tmp_path)


def test_json_has_the_reasons(pair):
    report = json.loads(render(pair, "json"))
    assert "omp_set_lock" in report["macros"]["OMPT_LINT_DEVIATION_CLANG_TEST_LOCK"]["reason"]


def test_a_tool_author_hears_only_of_the_names_given(cli, clang, corpus):
    options = "--runtime", corpus("runtime-16"), "--select", "locks", "--select", "reduction"
    done = cli("conform", *options, "--uses", "Mutex_Acquire, ompt_callback_lock_init")
    assert re.search(r"mutex_acquire +reliable, except under omp_test_lock\n", done.stdout)
    assert re.search(r"lock_init +reliable\n", done.stdout)
    assert "atomic-reduction" not in done.stdout
    assert done.returncode == 1
    assert cli("conform", *options, "--uses", "lock_init").returncode == 0


def test_a_misspelt_name_is_refused(cli):
    done = cli("conform", "--uses", "mutex_aquire")
    assert (done.returncode, "mutex_acquire" in done.stderr) == (2, True)


def test_a_built_tool_says_for_itself_what_it_uses(cli, clang, tree):
    source = """
        #include <omp-tools.h>
        static void on_init() {}
        static int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
          ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
          set(ompt_callback_lock_init, (ompt_callback_t)on_init);
          return lookup("ompt_get_unique_id") != 0;
        }
        static void stop(ompt_data_t *data) {}
        ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
          static ompt_start_tool_result_t tool = {start, stop};
          return &tool;
        }
    """
    root = tree({"tool.c": source})
    subprocess.run(
        [clang.command, "-shared", "-fPIC", "tool.c", "-o", "t.so"], cwd=root, check=True
    )
    done = cli("conform", "--tool", root / "t.so", "--select", "locks/lock")
    listed = re.findall(r"(?m)^  (ompt_\w+)", done.stdout)
    assert sorted(listed) == ["ompt_callback_lock_init", "ompt_get_unique_id", "ompt_set_callback"]
