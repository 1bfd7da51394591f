"""One scenario serves C, C++ and Fortran."""

import shutil
import subprocess

import pytest

from ompt_lint.execute.compiling import offload_library
from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.toolchain import find_runtime
from ompt_lint.report.conform.reproducers import write_reproducers

CHOSEN = ["locks/nest-lock", "tasks/undeferred", "entry-points/processors", "cancel/taskgroup"]


def installed(command):
    return command if shutil.which(command) else pytest.skip(f"needs {command}")


def test_cxx_gets_the_verdicts_of_c(whole_suite, clang):
    in_c = {result.scenario.name: result.verdict for result in whole_suite.results}
    chosen = [*CHOSEN, "dispatch/static-chunked", "target/region", "parallel/own-thread"]
    results = run_suite(
        [whole_suite.runtimes[0].path], select=chosen, compiler=clang.command, language="c++"
    ).results
    assert [result.verdict for result in results] == [in_c[r.scenario.name] for r in results]


@pytest.mark.parametrize("compiler", ["gfortran", "flang-new-19"])
def test_fortran_is_judged_and_says_what_it_cannot_express(clang, compiler):
    results = run_suite(select=CHOSEN, compiler=installed(compiler), language="fortran").results
    verdicts = {result.scenario.name: result.verdict for result in results}
    assert verdicts == dict.fromkeys(CHOSEN, "pass") | {"cancel/taskgroup": "unsupported"}


def test_what_flang_19_cannot_compile_right_is_unsupported_and_no_error(clang):
    chosen = ["entry-points/task-memory", "start/first-step/task", "tasks/undeferred"]
    options = {"compiler": installed("flang-new-19"), "language": "fortran"}
    assert [result.reason for result in run_suite(select=chosen, **options).results] == [
        "flang 19 lacks outliving_task",
        "flang 19 lacks serial_task",
        "",
    ]


def test_flang_s_chunks_count_from_one_and_a_reproducer_shows_it(clang, tmp_path):
    options = {"compiler": installed("flang-new-19"), "language": "fortran"}
    conformance = run_suite(select=["dispatch/dynamic"], **options)
    assert [each.deviation_id for each in conformance.results[0].sightings] == [
        "flang/chunks-from-one"
    ]
    assert write_reproducers(conformance, tmp_path) == 1
    assert subprocess.run(list(tmp_path.glob("*/run.sh")), capture_output=True).returncode == 1


def test_offload_names_the_device_library(cli, clang, tmp_path):
    copy = shutil.copy(offload_library(clang), tmp_path / "libomptarget.so")
    run = "conform", "--compiler", clang.command, "--select", "target/region"
    run += "--runtime", find_runtime(None, clang).path, "--offload"
    assert cli(*run, tmp_path).returncode == 0
    copy.write_text("not a library")
    assert cli(*run, tmp_path).returncode == 2
