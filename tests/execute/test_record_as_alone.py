"""Under `record`, a program behaves as it does alone, wherever its trace goes."""

import os
import shutil
import subprocess
import sys

import pytest

from ompt_lint.execute.toolchain import compiler_library, find_compiler
from ompt_lint.trace.check import check_traces
from ompt_lint.trace.readers import open_trace

RECORD = [sys.executable, "-m", "ompt_lint", "record", "-o", "run.ompt"]
REGION = "#pragma omp parallel num_threads(2)\n{}\n"
STATUS = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static void show(const char *name) {
  char line[256];
  for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
    if (strstr(line, name) == line) fputs(line, stdout);
}
"""


def run(command, folder, environment=None):
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def count(path, name):
    with open_trace(path) as (_, events):
        return sum(event["event"] == name for event in events)


def library(compiler, folder, name, source, *flags):
    (folder / "library.c").write_text(source)
    compiler.run(["-w", "-shared", "-fPIC", folder / "library.c", "-o", folder / name, *flags])
    return folder / name


@pytest.mark.parametrize("before", ["", "trap '' PIPE;", "export LC_CTYPE=C;"])
def test_it_has_the_locale_and_the_signals_of_its_caller(build, tmp_path, before):
    main = f'int main() {{\n{REGION} show("SigIgn"); puts(getenv("LC_CTYPE") ?: "none"); }}'
    _, environment = build(STATUS + main)
    environment = {k: v for k, v in environment.items() if not k.startswith(("LC_", "LANG"))}
    alone, recorded = (
        run(["sh", "-c", f'{before} "$@"; exit', "-", *words, "./program"], tmp_path, environment)
        for words in ([], [*RECORD, "--"])
    )
    assert (recorded.returncode, recorded.stdout) == (0, alone.stdout)


def test_a_long_trace_takes_few_addresses_and_is_whole(build, tmp_path):
    work = """
    #pragma omp parallel num_threads(4)
    for (int i = 0; i < 1000000; i++) {
      #pragma omp flush
    }
    """
    _, environment = build(f'{STATUS} int main() {{ {work} show("VmPeak"); }}')
    environment["MALLOC_ARENA_MAX"] = "1"
    alone, recorded = (
        int(run([*words, "./program"], tmp_path, environment).stdout.split()[1])
        for words in ([], [*RECORD, "--"])
    )
    assert (tmp_path / "run.ompt").stat().st_size > 100 << 20
    assert recorded - alone < 80 << 10
    assert count(tmp_path / "run.ompt", "flush") == 4_000_000


# A tool in front of the recorder, whose ompt_get_parallel_info faults at level 1.
FAULTY_ENTRY_POINT = """
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
static void *(*real)(const char *), **tool;
static int faulty(int level, void *data, int *size) {
  typeof(faulty) *right = real("ompt_get_parallel_info");
  return level == 1 ? *(volatile int *)8 : right(level, data, size);
}
static void *lookup(const char *name) {
  return strcmp(name, "ompt_get_parallel_info") ? real(name) : faulty;
}
static int start(void *given, int device, void *data) {
  return real = given, ((typeof(start) *)tool[0])(lookup, device, data);
}
void *ompt_start_tool(unsigned version, const char *name) {
  static void *result[3] = {start};
  void *recorder = dlopen(getenv("OMP_TOOL_LIBRARIES"), RTLD_NOW);
  tool = ((typeof(ompt_start_tool) *)dlsym(recorder, "ompt_start_tool"))(version, name);
  return result[1] = tool[1], result;
}
"""
OWN_HANDLER = f"""
#include <signal.h>
#include <unistd.h>
static volatile int is_due;
static void check(int number) {{ _exit(!is_due); }}
int main() {{
  signal(SIGSEGV, check);
  {REGION}
  is_due = signal(SIGSEGV, check) == check;
  return *(volatile int *)8;
}}
"""


def test_an_inquiry_that_faults_is_a_finding_and_the_program_keeps_its_handler(build, tmp_path):
    _, environment = build(FAULTY_ENTRY_POINT + OWN_HANDLER, "-rdynamic")
    assert run([*RECORD, "--inquire", "--", "./program"], tmp_path, environment).returncode == 0
    findings = check_traces([tmp_path / "run.ompt"], select=["inquiry.no-fault"]).findings
    assert findings
    assert all("ompt_get_parallel_info for level 1" in each.message for each in findings)


def test_a_program_with_gcc_s_address_sanitizer_starts(corpus, tmp_path):
    (tmp_path / "a.c").write_text(f"int main() {{\n{REGION}}}")
    find_compiler("gcc").run(
        ["-fopenmp", "-fsanitize=address", tmp_path / "a.c", "-o", tmp_path / "a"]
    )
    done = run([*RECORD, "--runtime", corpus("runtime-19"), "--", "./a"], tmp_path)
    assert (done.returncode, count(tmp_path / "run.ompt", "parallel_end")) == (0, 1)


def test_the_chosen_runtime_replaces_a_renamed_libgomp(corpus, tmp_path):
    gcc = find_compiler("gcc")
    content = compiler_library(gcc, "libgomp.so").read_bytes()
    (tmp_path / "libgomp-1.so").write_bytes(content.replace(b"libgomp.so.1\0", b"libgomp-1.so\0"))
    (tmp_path / "a.c").write_text(f"int main() {{\n{REGION}}}")
    gcc.run(["-fopenmp", "-c", tmp_path / "a.c", "-o", tmp_path / "a.o"])
    gcc.run(
        [tmp_path / "a.o", tmp_path / "libgomp-1.so", "-Wl,-rpath,$ORIGIN", "-o", tmp_path / "a"]
    )
    done = run([*RECORD, "--runtime", corpus("runtime-19"), "--", "./a"], tmp_path)
    assert (done.returncode, count(tmp_path / "run.ompt", "parallel_end")) == (0, 1)


FILE_SYSTEM = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>
static int is_shared(int file) {
  char link[64], path[4096] = "";
  sprintf(link, "/proc/self/fd/%d", file);
  return readlink(link, path, 4095) > 0 && strstr(path, "/mounted/");
}
void *mmap(void *at, size_t size, int access, int flags, int file, off_t from) {
  if (!strcmp(KIND, "dvs") && flags & MAP_SHARED && is_shared(file))
    return errno = ENOSYS, MAP_FAILED;
  return ((typeof(mmap) *)dlsym(RTLD_NEXT, "mmap"))(at, size, access, flags, file, from);
}
int flock(int file, int how) {
  if (!strcmp(KIND, "lustre")) return errno = ENOSYS, -1;
  if (!strcmp(KIND, "nfs") && how & LOCK_EX && !(fcntl(file, F_GETFL) & O_ACCMODE))
    return errno = EBADF, -1;
  return ((typeof(flock) *)dlsym(RTLD_NEXT, "flock"))(file, how);
}
"""
OUTLIVES_ITS_PARENT = f"""
#include <unistd.h>
int main() {{
  if (fork()) return usleep(500000);
  for (int round = 0; round < 200; round++) {{
    {REGION}
    usleep(10000);
  }}
}}
"""
# Without adopting orphans, only the file can tell that the child still records.
FROM_PYTHON = "import ompt_lint; ompt_lint.record_program(['./program'], 'mounted/run.ompt')"


@pytest.mark.parametrize("kind", ["nfs", "lustre", "dvs"])
def test_a_shared_file_system_gets_the_whole_trace(build, clang, tmp_path, kind):
    _, environment = build(OUTLIVES_ITS_PARENT)
    (tmp_path / "mounted/tmp").mkdir(parents=True)
    mock = library(clang, tmp_path, "mock.so", FILE_SYSTEM, f'-DKIND="{kind}"')
    environment |= {"LD_PRELOAD": str(mock), "TMPDIR": str(tmp_path / "mounted/tmp")}
    done = run([sys.executable, "-c", FROM_PYTHON], tmp_path, environment | {"KMP_BLOCKTIME": "0"})
    assert (done.returncode, done.stderr) == (0, "")
    assert sum(count(path, "parallel_end") for path in tmp_path.glob("mounted/run.*")) == 200


@pytest.mark.parametrize("damage", ["truncated", "replaced", "copied"])
def test_a_library_in_the_cache_that_is_not_ours_is_built_again(build, clang, tmp_path, damage):
    _, environment = build(f"int main() {{\n{REGION}}}")
    environment["OMPT_LINT_CACHE_DIR"] = str(cache := tmp_path / "cache")
    assert run([*RECORD, "--", "./program"], tmp_path, environment).returncode == 0
    [kept] = cache.rglob("*.so")
    before = kept.read_bytes()
    if damage == "truncated":
        os.truncate(kept, 5000)
    elif damage == "replaced":
        source = "__attribute__((constructor)) void f(void) { __builtin_trap(); }"
        shutil.copy(library(clang, tmp_path, "other.so", source), kept)
    else:
        shutil.copytree(cache.rename(tmp_path / "elsewhere"), cache)
    assert run([*RECORD, "--", "./program"], tmp_path, environment).returncode == 0
    assert (kept.read_bytes() == before) == (damage != "copied")


@pytest.mark.parametrize("is_on_path", [False, True])
def test_an_installation_that_gives_no_device_events_is_named(build, clang, tmp_path, is_on_path):
    folder = compiler_library(clang, "libomptarget.so").parent
    source = "int main() {\n#pragma omp target\n{}\n}"
    _, environment = build(source, f"-fopenmp-targets={clang.triple}", f"-Wl,-rpath,{folder}")
    environment["LD_LIBRARY_PATH"] = str(folder) if is_on_path else ""
    assert run([*RECORD, "--", "./program"], tmp_path, environment).returncode == 0
    said = any(
        "target.connected" in f.message for f in check_traces([tmp_path / "run.ompt"]).findings
    )
    assert (said, count(tmp_path / "run.ompt", "target_emi") > 0) == (not is_on_path, is_on_path)
