"""`conform` with wrapped compilers, profiles, launchers and other kinds of runtime."""

import json
import shlex
import subprocess

import pytest

from ompt_lint.execute.toolchain import find_compiler

# Just enough of a runtime for a scenario without steps.
SMALL_RUNTIME = """
#include <dlfcn.h>
#include <omp-tools.h>
#include <stdlib.h>
#include <string.h>
static ompt_start_tool_result_t *tool;
static int refuse(void) { return ompt_set_never; }
static ompt_interface_fn_t lookup(const char *name) {
  return strcmp(name, "ompt_set_callback") ? NULL : (ompt_interface_fn_t)refuse;
}
static void end(void) { tool->finalize(&tool->tool_data); }
int omp_get_max_threads(void) {
  void *(*start)(unsigned, const char *) =
      dlsym(dlopen(getenv("OMP_TOOL_LIBRARIES"), RTLD_LAZY), "ompt_start_tool");
  if (!tool && (tool = start(202011, "small")) && tool->initialize(lookup, 0, &tool->tool_data))
    atexit(end);
  return 1;
}
"""
LOCK = "--select", "locks/lock"


@pytest.fixture
def script(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    return write


@pytest.fixture
def report(cli, clang):
    def run(*arguments, status=0):
        done = cli("conform", "--format", "json", *arguments)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout)

    return run


def vendor(script, clang, banner, flag):
    """A compiler that says it is another, and knows OpenMP only by that one's flag."""
    return script(
        "vendor cc",
        f"""[ "$1" = --version ] && exec echo {shlex.quote(banner)}
for word; do shift; [ "$word" = {flag} ] && word=-fopenmp; set -- "$@" "$word"; done
exec {clang.command} "$@" """,
    )


def test_a_wrapper_and_its_flags_are_used_and_named(report, script, clang, tmp_path):
    wrapper = script("cache", f'echo "$@" >> {tmp_path}/calls; exec "$@"')
    found = report(*LOCK, "--compiler", f"{wrapper} clang-19", "--cflags", "-DONE '-DTWO=a b'")
    assert found["toolchain"]["compiler"] == "clang 19"
    assert found["toolchain"]["command"][:4] == [str(wrapper), "clang-19", "-DONE", "-DTWO=a b"]
    calls = (tmp_path / "calls").read_text().splitlines()
    assert [call for call in calls if "scenarios.c" in call and "-DTWO=a b" in call]


@pytest.mark.parametrize(
    ("banner", "name", "flag"),
    [
        (
            "Intel(R) oneAPI DPC++/C++ Compiler 2025.3.1 (2025.3.1.20251023)",
            "icx 2025.3",
            "-qopenmp",
        ),
        ("AMD clang version 19.0.0git", "amdclang 19.0", "-fopenmp"),
        ("Cray clang version 18.0.1", "cray 18.0", "-fopenmp"),
        ("nvc 25.3-0 64-bit target on x86-64 Linux", "nvc 25.3", "-mp=ompt"),
    ],
)
def test_a_vendor_s_compiler_gets_its_name_and_its_flag(script, clang, banner, name, flag):
    compiler = find_compiler(str(vendor(script, clang, banner, flag)))
    assert (compiler.name, compiler.flags([])) == (name, [flag])


def test_a_user_s_profile_describes_another_compiler(cli, report, script, clang, tree):
    compiler = "--compiler", vendor(script, clang, "Acme C 4.2", "-Xparallel")
    profile = (
        "version: 1\ncompilers:\n  acme:\n    banner: 'Acme C (\\S+)'\n    openmp: [-Xparallel]\n"
    )
    folder = tree(
        {"acme.yaml": profile + "    lacks: [hint]\n", "bad.yaml": profile + "    lack: []\n"}
    )
    select = *LOCK, "--select", "locks/hint"
    found = report(*select, *compiler, "--compiler-profile", folder / "acme.yaml")
    assert {each["scenario"]: (each["compiler"], each["verdict"]) for each in found["results"]} == {
        "locks/lock": ("acme 4.2", "pass"),
        "locks/hint": ("acme 4.2", "unsupported"),
    }
    done = cli("conform", *LOCK, *compiler, "--compiler-profile", folder / "bad.yaml")
    assert done.returncode == 2
    assert "bad.yaml:" in done.stderr
    assert "lack" in done.stderr


def test_a_launcher_that_drops_the_environment_gives_the_same_causes(report, script):
    launcher = script("far away", 'exec env -i PATH="$PATH" "$@"')
    select = *LOCK, "--select", "known/clang/hard-pause", "--timeout", "3"
    near, far = report(*select, status=1), report(*select, "--launcher", launcher, status=1)
    assert far["toolchain"]["launcher"] == [str(launcher)]
    assert [each["id"] for each in far["causes"]] == [each["id"] for each in near["causes"]]
    assert "clang/hard-pause" in [each["id"] for each in far["causes"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"$@"; "$@"', "starts 2 processes"),
        ("echo no nodes; exit 1", "does not start a program: no nodes"),
    ],
)
def test_a_launcher_must_start_one_process(cli, clang, script, text, message):
    done = cli("conform", *LOCK, "--launcher", script("launch", text))
    assert done.returncode == 2
    assert message in done.stderr


@pytest.fixture
def small_runtime(clang, tree):
    def build(extra=""):
        folder = tree({"small.c": SMALL_RUNTIME + extra, "empty.yaml": "version: 1\nsteps: []\n"})
        commands = (
            [*clang.words, "-fPIC", "-c", "small.c"],
            [*clang.words, "-shared", "small.o", "-o", "libomp.so"],
            ["ar", "rc", "libomp.a", "small.o"],
        )
        for command in commands:
            subprocess.run(command, cwd=folder, check=True)
        return folder

    return build


def test_a_static_runtime_is_linked_in(report, small_runtime):
    folder = small_runtime()
    [result] = report(folder / "empty.yaml", "--runtime", folder / "libomp.a")["results"]
    assert result["verdict"] == "pass"


def test_a_runtime_with_user_level_threads_is_refused_by_name(report, small_runtime):
    folder = small_runtime("void ABT_thread_create(void) {}")
    [result] = report(folder / "empty.yaml", "--runtime", folder / "libomp.so", status=2)["results"]
    assert "Argobots" in result["reason"]


def test_scenarios_for_a_gpu_that_is_not_there_never_pass(cli, clang):
    if not (clang.installation / "bin/ld.lld").exists():
        pytest.skip("needs lld-19")
    options = "--offload-target", "gfx700", "--cflags", "-nogpulib", "--format", "json"
    found = json.loads(cli("conform", "--select", "target/data", *options).stdout)
    assert found["toolchain"]["offload_target"] == "gfx700"
    assert [(each["verdict"], each["reason"]) for each in found["results"]] == [
        ("unsupported", "the program finds 0 devices, and needs 1")
    ]


def test_a_runtime_that_logs_to_a_file_named_stdout_spares_the_user_s(cli, small_runtime):
    folder = small_runtime("""
        #include <stdio.h>
        __attribute__((destructor)) static void write_log(void) {
          const char *name = getenv("OMP_TOOL_VERBOSE_INIT");
          if (name) fputs("log", fopen(name, "w"));
        }""")
    (folder / "stdout").write_text("mine")
    (folder / "log.yaml").write_text(
        "version: 1\nstart: {libraries: [accepts], log: stdout}\nsteps: []\n"
    )
    done = cli("conform", "log.yaml", "--runtime", "libomp.so", cwd=folder)
    assert (folder / "stdout").read_text() == "mine"
    assert "start.log" in done.stdout, done
