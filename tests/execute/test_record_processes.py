"""What real programs and launchers do around OpenMP."""

import os
import pty
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ompt_lint.trace.check import check_traces
from ompt_lint.trace.modules import ModuleMap
from ompt_lint.trace.readers import open_trace

PROGRAM = r"""
#include <dlfcn.h>
#include <fcntl.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
static void regions(int count) {
  while (count--) {
    #pragma omp parallel num_threads(2)
    {}
  }
}
int main(int words, char **word) {
  const char *what = word[1];
  int count = words > 2 ? atoi(word[2]) : 1;
  regions(count);
  if (!strcmp(what, "close")) {
    for (int file = 3; file < 100; file++) close(file);
    FILE *own = fopen("own.txt", "w");
    regions(2000);
    fputs("own", own);
  } else if (!strcmp(what, "fork")) {
    for (int child = 2; child <= 3; child++)
      if (!fork()) return usleep(200000), regions(child), 0;
  } else if (!strcmp(what, "exec") && count < 3) {
    execl(word[0], word[0], "exec", count == 1 ? "2" : "3", NULL);
  } else if (!strcmp(what, "chain") && words > 3) {
    word[words - 1] = NULL, execv(word[0], word);
  } else if (!strcmp(what, "spawn")) {
    if (!fork()) execlp("true", "true", NULL);
    wait(NULL);
  } else if (!strcmp(what, "plugin")) {
    ((void (*)(void))dlsym(dlopen("./plugin.so", RTLD_NOW), "work"))();
    abort();
  } else if (!strcmp(what, "read")) {
    puts("ready"), fflush(stdout), getchar();
  } else if (!strcmp(what, "wait")) {
    printf("%d\n", getpid()), fflush(stdout);
    for (;;) pause();
  } else if (!strcmp(what, "count")) {
    long *done = mmap(NULL, 8, PROT_WRITE, MAP_SHARED, open("count", O_RDWR), 0);
    printf("%d\n", getpid()), fflush(stdout);
    #pragma omp parallel num_threads(3)
    for (;;) {
      #pragma omp critical
      if (++*done % 64 == 0) usleep(100);
    }
  }
}
"""


@pytest.fixture
def record(build, tmp_path):
    """The words of a `record` command. The environment is that of the test."""
    _, environment = build(PROGRAM)

    def start(*words, output="run.ompt", launcher=(), **options):
        command = [*launcher, sys.executable, "-m", "ompt_lint", "record", "-o", output, *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        options["env"] = environment | {"KMP_BLOCKTIME": "0"} | options.get("env", {})
        return subprocess.Popen(command, cwd=tmp_path, **pipes, **options)

    return start


def finished(process):
    _, said = process.communicate(timeout=120)
    assert "Traceback" not in said
    return process.returncode, said


def events_of(path):
    with open_trace(path) as (_, events):
        return list(events)


def regions_in(folder, pattern="run.*"):
    counts = (sum(e["event"] == "parallel_end" for e in events_of(p)) for p in folder.glob(pattern))
    return sorted(counts)


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and " Z " not in stat.read_text()


def test_a_program_that_closes_descriptors_keeps_its_files(record, tmp_path):
    assert finished(record("--", "./program", "close"))[0] == 0
    assert ((tmp_path / "own.txt").read_text(), regions_in(tmp_path)) == ("own", [2001])


@pytest.mark.parametrize("output", ["run.ompt", "run.jsonl"])
@pytest.mark.parametrize("habit", ["fork", "exec"])
def test_each_child_and_image_has_a_clean_trace_until_the_next_run(record, tmp_path, habit, output):
    assert finished(record("--", "./program", habit, output=output))[0] == 0
    assert regions_in(tmp_path) == [1, 2, 3]
    assert check_traces(tmp_path.glob("run.*")).exit_status() == 0
    shutil.copy(tmp_path / output, tmp_path / f"{output}.1")
    status, said = finished(record("--", "./program", "plain", "5", output=output))
    assert (status, regions_in(tmp_path)) == (0, [1, 5])
    assert f"not from this run: {output}.1" in said


def test_a_library_that_is_loaded_late_is_known_even_after_a_crash(record, clang, tmp_path):
    (tmp_path / "plugin.c").write_text("void work(void) {\n#pragma omp parallel\n{}\n}")
    clang.run(["-fopenmp", "-shared", "-fPIC", tmp_path / "plugin.c", "-o", tmp_path / "plugin.so"])
    assert finished(record("--", "./program", "plugin"))[0] == 1
    with open_trace(tmp_path / "run.ompt") as (header, events):
        begins = [event["codeptr_ra"] for event in events if event["event"] == "parallel_begin"]
    assert [Path(ModuleMap(header.modules).find(at).path).name for at in begins] == [
        "program",
        "plugin.so",
    ]


ORPHAN_AND_CHILD = ("sh", "-c", "(setsid ./program wait &); ./program wait; true")


@pytest.mark.parametrize("ending", ["timeout", "SIGHUP", "SIGINT", "SIGTERM"])
def test_every_process_is_ended_and_keeps_its_trace(record, tmp_path, ending):
    limit = ("--timeout", "3") if ending == "timeout" else ()
    process = record(*limit, "--", *ORPHAN_AND_CHILD, start_new_session=True)
    pids = [int(process.stdout.readline()) for _ in range(2)]
    if not limit:
        process.send_signal(getattr(signal, ending))
    assert finished(process)[0] == 1
    assert (list(map(is_running, pids)), regions_in(tmp_path)) == ([False, False], [1, 1])
    if limit:
        assert [events_of(path)[-1]["timeout"] for path in tmp_path.glob("run.*")] == [3, 3]


def test_a_program_reads_its_terminal_and_ctrl_c_there_ends_it(record, tmp_path):
    ours, theirs = pty.openpty()
    command = ("sh", "-c", 'read word; exec ./program "$word"')
    process = record("--", *command, stdin=theirs, launcher=["setsid", "--ctty", "--wait"])
    os.write(ours, b"wait\n")
    process.stdout.readline()
    os.write(ours, b"\x03")
    assert finished(process)[0] == 1
    assert events_of(tmp_path / "run.ompt")[-1]["signal"] == "SIGINT"
    os.close(ours), os.close(theirs)


@pytest.mark.parametrize("seed", range(6))
def test_a_kill_at_any_moment_loses_no_event(record, tmp_path, seed):
    (tmp_path / "count").write_bytes(bytes(8))
    process = record("--", "./program", "count")
    pid = int(process.stdout.readline())
    time.sleep(random.Random(seed).uniform(0, 0.03))
    os.kill(pid, signal.SIGKILL)
    assert finished(process)[0] == 1
    done = int.from_bytes((tmp_path / "count").read_bytes(), sys.byteorder)
    acquired = sum(event["event"] == "mutex_acquired" for event in events_of(tmp_path / "run.ompt"))
    assert acquired - done in (0, 1)
    outcome = check_traces([tmp_path / "run.ompt"])
    assert {finding.rule for finding in outcome.findings} == {"trace/crash", "trace/incomplete"}


@pytest.mark.parametrize(("limit", "is_kept"), [(1 << 20, True), (1 << 16, False)])
def test_a_loss_spares_the_program_and_is_status_2(record, tmp_path, limit, is_kept):
    finished(record("--", "./program", "plain"))
    (tmp_path / "run.ompt").unlink()

    def restrict():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    status, said = finished(record("--", "./program", "close", "2000", preexec_fn=restrict))
    assert (status, "events were lost" in said) == (2, True)
    assert (tmp_path / "own.txt").read_text() == "own"
    if is_kept:
        outcome = check_traces([tmp_path / "run.ompt"])
        assert (outcome.findings, "events were lost" in outcome.unchecked[0].cause) == ([], True)
        assert 0 < regions_in(tmp_path)[0] < 4000


def test_the_user_s_own_tool_is_said_to_be_set_aside(record):
    process = record("--", "./program", "plain", env={"OMP_TOOL_LIBRARIES": "libmine.so"})
    assert "libmine.so is set aside" in finished(process)[1]


MPI_PROGRAM = """
#include <mpi.h>
int main(void) {
  int rank;
  MPI_Init(0, 0);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int round = 0; round <= rank; round++) {
    #pragma omp parallel num_threads(2)
    {}
  }
  MPI_Finalize();
}
"""


def mpirun(ranks):
    local = [
        "--mca",
        "btl",
        "self,vader",
        "--mca",
        "pml",
        "ob1",
        "--mca",
        "oob_tcp_if_include",
        "lo",
    ]
    return ["mpirun", "--allow-run-as-root", "--oversubscribe", *local, "-n", str(ranks)]


def test_each_mpi_rank_has_its_trace_and_a_smaller_run_leaves_none_behind(record, build, tmp_path):
    if not shutil.which("mpirun") or not shutil.which("mpicc"):
        pytest.skip("needs Open MPI")
    build(MPI_PROGRAM, *subprocess.check_output(["mpicc", "--showme"], text=True).split()[1:])
    assert finished(record("--", "./program", launcher=mpirun(4)))[0] == 0
    names = ["run.ompt", *(f"run.ompt.rank{rank}" for rank in (1, 2, 3))]
    assert [regions_in(tmp_path, name) for name in names] == [[1], [2], [3], [4]]
    assert check_traces(tmp_path.glob("run.*")).exit_status() == 0
    assert finished(record("--", "./program", launcher=mpirun(3)))[0] == 0
    assert regions_in(tmp_path) == [1, 2, 3]
    assert finished(record("--", *mpirun(2), "./program"))[0] == 0
    assert sorted(path.name for path in tmp_path.glob("run.*")) == names[:2]


def test_a_long_chain_of_exec_survives_the_runtime_s_look_for_its_earlier_self(record, tmp_path):
    assert finished(record("--", "./program", "chain", *["1"] * 60))[0] == 0
    assert regions_in(tmp_path) == [1] * 60


def test_a_child_that_only_runs_another_program_leaves_no_trace(record, tmp_path):
    assert finished(record("--", "./program", "spawn")) == (0, "")
    assert regions_in(tmp_path) == [1]


def test_a_run_that_records_nothing_leaves_every_earlier_trace(record, tmp_path):
    finished(record("--", "./program", "fork"))
    status, said = finished(record("--", "true"))
    assert (status, regions_in(tmp_path), "not from this run" in said) == (2, [1, 2, 3], True)


@pytest.mark.parametrize("variable", ["PALS_RANKID", "PMIX_RANK", "NO_LAUNCHER"])
def test_processes_that_end_together_keep_a_trace_each(record, tmp_path, variable):
    for first in (1, 5, 9):
        counts = range(first, first + 4)
        processes = [
            record(
                "--", "./program", "read", str(n), env={variable: str(rank)}, stdin=subprocess.PIPE
            )
            for rank, n in enumerate(counts)
        ]
        for process in processes:
            process.stdout.readline()
        for process in processes:
            process.stdin.write("\n"), process.stdin.flush()
        assert [finished(process)[0] for process in processes] == [0] * 4
        assert regions_in(tmp_path) == list(counts)


def test_a_rank_that_records_nothing_does_not_keep_the_trace_of_an_earlier_launch(record, tmp_path):
    def launch(job, *commands):
        for rank, command in reversed(list(enumerate(commands))):
            finished(record("--", *command, env={"PALS_RANKID": str(rank), "PALS_APID": job}))

    launch("first", *[["./program", "plain", "1"]] * 3)
    launch("second", ["./program", "plain", "2"], ["true"], ["./program", "plain", "3"])
    assert regions_in(tmp_path) == [2, 3]


def test_a_launcher_inside_a_slurm_step_replaces_the_whole_earlier_run(record, tmp_path):
    step = {"SLURM_PROCID": "0", "SLURM_STEP_NUM_TASKS": "4", "SLURM_JOB_ID": "7"}
    script = 'for rank in $1; do OMPI_COMM_WORLD_RANK=$rank ./program plain "$2"; done'
    for ranks, count in (("0 1 2", 1), ("0 1", 2), ("0", 3)):
        assert finished(record("--", "sh", "-c", script, "-", ranks, str(count), env=step))[0] == 0
        assert regions_in(tmp_path) == [count] * len(ranks.split())
