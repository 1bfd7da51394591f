"""A tool is started as its users start it, and a replay keeps what that takes."""

import json
import os
import shutil
import subprocess

import pytest

from ompt_lint.errors import InputError
from ompt_lint.exercise.draw import empty_play, scenario_of
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.trial import try_play
from ompt_lint.report.exercise import render

WAITS_FOR_MPI = """\
int PMPI_Init(int *, char ***);
static int is_on;
int MPI_Init(int *count, char ***arguments) { return is_on = 1, %s; }
static void on_switch(void *prior, int status, ompt_data_t *next) { if (is_on) next->value++; }
static void start(void) { ON(task_schedule, on_switch); }
"""
SETUP = "int MPI_Init(int *, char ***);\nvoid setup(void) { MPI_Init(0, 0); }\n"
DETACHED = Play(scenario_of([{"task": {"detach": "self"}}], "s"), "6.0")


def test_a_tool_that_waits_is_not_clean_until_the_setup_switches_it_on(tool, exercise, tmp_path):
    library = tool(WAITS_FOR_MPI % "0")
    done = exercise(library, scenarios=4)
    assert (done.returncode, "[exercise/does-nothing]" in done.stdout) == (1, True)

    (tmp_path / "it's $x.c").write_text(SETUP)
    done = exercise(library, "--preload", "--setup", "it's $x.c", "--format", "json", scenarios=4)
    [finding] = json.loads(done.stdout)["findings"]
    assert (finding["rule"], finding["line"]) == ("exercise/crash", 4)
    replay = subprocess.run([tmp_path / finding["replay"] / "run.sh"], capture_output=True)
    assert replay.returncode == -11


@pytest.mark.skipif(not shutil.which("mpicc"), reason="needs Open MPI")
def test_a_setup_may_start_real_mpi(tool, staged, tmp_path):
    (tmp_path / "s.c").write_text(SETUP)
    subprocess.run(["mpicc", "-shared", "-fPIC", "s.c", "-o", "s.so"], cwd=tmp_path, check=True)
    library = tool(WAITS_FOR_MPI % "PMPI_Init(count, arguments)")
    trial = try_play(staged(library, preloads=True, setup=tmp_path / "s.so"), DETACHED)
    assert [each.source.function for each in trial.failures] == ["on_switch"]


def test_the_setup_surrounds_the_program_and_children_are_not_preloaded(tool, staged, tmp_path):
    library = tool("""#include <stdio.h>
    __attribute__((constructor)) static void load(void) { puts("load"); }
    static void on_end(void) { puts("end"); }
    static void start(void) { puts("start"), system("/bin/echo child"), ON(thread_end, on_end); }
    """)
    (tmp_path / "s.c").write_text(
        '#include <stdio.h>\nvoid setup() { puts("up"); }\nvoid teardown() { puts("down"); }'
    )
    stage = staged(library, preloads=True, setup=tmp_path / "s.c")
    printed = stage.perform(empty_play("6.0"), in_detail=True).output
    assert printed.split() == ["load", "up", "start", "child", "down", "end"]


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("s.c", "\nvoid setup(void) { nothing }", r"s\.c:2: .*nothing"),
        ("s.c", "void set_up(void) {}", r"s\.c: defines neither"),
        ("s.c", SETUP, r"s\.c: cannot be loaded: undefined symbol: MPI_Init"),
        ("s.c", "void setup(void) { __builtin_abort(); }", r"setup\(\) aborts outside the tool"),
        ("s.f90", "end", "takes a C file or a shared library"),
    ],
)
def test_a_faulty_setup_is_not_blamed_on_the_tool(tool, search, tmp_path, name, code, cause):
    (tmp_path / name).write_text(code)
    with pytest.raises(InputError, match=cause):
        search(tool(WAITS_FOR_MPI % "0"), setup=tmp_path / name)


@pytest.mark.parametrize(
    "statement",
    ["++*heap", "++*mapped", "local++", 'write(2, "", 0)', "data->value = 1", "get_state(NULL)"],
)
def test_each_way_of_doing_something_is_seen(tool, staged, statement):
    stage = staged(
        tool(
            f"""#include <sys/mman.h>
    #include <unistd.h>
    static int *heap, *mapped;
    static __thread int local __attribute__((tls_model("initial-exec")));
    static ompt_get_state_t get_state;
    static void on_thread(int type, ompt_data_t *data) {{
      if (type == ompt_thread_worker) {statement};
    }}
    static void start(void) {{
      heap = malloc(4);
      mapped = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      get_state = (ompt_get_state_t)lookup("ompt_get_state"), ON(thread_begin, on_thread);
    }}""",
            "-Wl,-z,now",
        )
    )
    assert ("watched" in stage.perform(DETACHED).said, stage.has_seen_activity) == (True, False)
    stage.perform(Play(scenario_of(["parallel"], "s"), "6.0"))
    assert stage.has_seen_activity


def test_needing_a_constructor_to_start_is_a_warning_with_a_replay(tool, search):
    library = tool("""static int *table;
    __attribute__((constructor)) static void make(void) { table = calloc(1, 4); }
    static void on_thread(void) { ++*table; }
    static void start(void) { *table = 1, ON(thread_begin, on_thread); }""")
    result = search(library)
    [case], [finding] = result.cases, result.outcome().findings
    assert (finding.severity, finding.line, case.liberties) == ("warning", 4, ["early-start"])
    assert subprocess.run([case.folder / "run.sh"], capture_output=True).returncode == -11


def test_a_tool_that_cannot_be_preloaded_is_not_started_early(tool, search):
    library = tool("""__attribute__((constructor)) static void load(void) {
      if (getenv("LD_PRELOAD") && *getenv("LD_PRELOAD")) abort();
    }
    static void on_thread(int type, ompt_data_t *data) { data->value = 1; }
    static void start(void) { ON(thread_begin, on_thread); }""")
    result = search(library)
    assert result.outcome().exit_status() == 0
    assert "not played: early-start" in render(result, "text")


def test_a_replay_keeps_the_variables_that_it_needs_and_no_secret(tool, search, monkeypatch):
    library = tool("""#include <stdio.h>
    extern char **environ;
    static void on_region(void) {
      for (char **each = environ; *each; each++) if (**each == 'T') puts(*each);
      if (getenv("T_MODE")) printf("error with %s\\n", getenv("T_TOKEN")), abort();
    }
    static void start(void) { if (getenv("T_TOKEN")) ON(parallel_begin, on_region); }""")
    plain, given = dict(os.environ), {"T_MODE": "it's $(on)", "T_TOKEN": "hunter22"}
    for name, value in (given | {"T_UNUSED": "sesame"}).items():
        monkeypatch.setenv(name, value)
    result = search(library)
    [case] = result.cases
    stored = "".join(path.read_text() for path in case.folder.iterdir())
    assert ("hunter22" in stored + render(result, "json"), "sesame" in stored) == (False, False)
    assert "it says 'error with $T_TOKEN'" in stored

    without = subprocess.run([case.folder / "run.sh"], env=plain, capture_output=True, text=True)
    assert "T_TOKEN: the tool needs it" in without.stderr
    replay = subprocess.run(
        [case.folder / "run.sh"], env=plain | {"T_TOKEN": "x"}, capture_output=True
    )
    assert (replay.returncode, b"T_MODE=it's $(on)" in replay.stdout) == (-6, True)
