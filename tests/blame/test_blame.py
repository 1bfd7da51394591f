"""Causes point into the runtime's sources, and the sites that no scenario reaches are named."""

import json
import re
import shutil
import subprocess

import pytest

SUPPORT = "openmp/runtime/src/kmp_csupport.cpp"
# A patch with a wrong argument, a lost event, and a call that no scenario can reach.
PATCH = {
    "ompt_mutex_test_lock, omp_lock_hint_none": "ompt_mutex_lock, omp_lock_hint_none",
    "if (ompt_enabled.ompt_callback_flush) {": "if (ompt_enabled.ompt_callback_flush && !loc) {",
    "ompt_work_scope, ompt_scope_end,": "ompt_work_scope,  ompt_scope_end,",
}
SELECTED = ("--select", "locks/test-lock", "--select", "sync/flush", "--select", "inquiry/taskloop")


def git(folder, *arguments):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def checkout(clang, corpus, tmp_path_factory):
    """LLVM 19's runtime with the patch, built in one place and then moved."""
    if not shutil.which("cmake"):
        pytest.skip("needs cmake")
    built = tmp_path_factory.mktemp("built") / "llvm"
    for name in ("openmp", "cmake"):
        shutil.copytree(corpus("llvm-19") / name, built / name)
    git(built, "init")
    git(built, "add", "openmp/runtime/src")
    git(built, "commit", "-m", "Before")
    text = (built / SUPPORT).read_text()
    for before, after in PATCH.items():
        assert before in text
        text = text.replace(before, after, 1)
    (built / SUPPORT).write_text(text)
    settings = {
        "CMAKE_BUILD_TYPE": "None",
        "CMAKE_C_COMPILER": "clang-19",
        "CMAKE_CXX_COMPILER": "clang++-19",
        "CMAKE_CXX_FLAGS": "-w -g1",
        "OPENMP_ENABLE_LIBOMPTARGET": "OFF",
        "OPENMP_ENABLE_OMPT_TOOLS": "OFF",
        "LIBOMP_OMPD_SUPPORT": "OFF",
    }
    configure = ["-S", "openmp", "-B", "build", *(f"-D{k}={v}" for k, v in settings.items())]
    for arguments in (configure, ["--build", "build", "-j2", "--target", "omp"]):
        subprocess.run(["cmake", *arguments], cwd=built, check=True, capture_output=True)
    return built.rename(tmp_path_factory.mktemp("moved") / "llvm")


@pytest.fixture
def conform(cli, checkout):
    def run(*options):
        return cli("conform", "--runtime", "build/runtime/src", *SELECTED, *options, cwd=checkout)

    return run


def first_sites(done):
    return {
        cause["id"]: cause["sites"][0]
        for cause in json.loads(done.stdout)["causes"]
        if cause["sites"]
    }


def line_at(checkout, site):
    return (checkout / site["path"]).read_text().splitlines()[site["line"] - 1]


def test_each_kind_of_cause_has_its_place(conform, checkout):
    sites = first_sites(conform("--source", "openmp", "--format", "json"))
    wrong, lost = sites["clang/test-lock"], sites["threads.flush/flush/missing"]
    assert (wrong["function"], wrong["path"]) == ("__kmpc_test_lock", SUPPORT)
    assert "ompt_callback_mutex_acquire" in line_at(checkout, wrong)
    assert (lost["function"], lost["role"]) == ("__kmpc_flush", "should dispatch")
    assert "ompt_callback_flush" in line_at(checkout, lost)
    address = sites["clang/taskloop-address"]
    assert (address["function"], address["role"]) == ("__kmpc_taskloop", "holds the address")


def test_a_pull_request_is_annotated_at_its_lines(conform):
    done = conform("--source", "openmp", "--diff", "HEAD", "--format", "github")
    assert done.returncode == 1
    assert re.search(rf"::error file={SUPPORT},line=\d+,.*omp_test_lock", done.stdout)
    untested = re.findall(r"::warning .*no scenario reaches this call of \w+ in (\w+)", done.stdout)
    assert untested == ["__kmpc_flush", "__kmpc_end_scope"]
    [run] = json.loads(conform("--source", "openmp", "--format", "sarif").stdout)["runs"]
    places = (each["locations"][0]["physicalLocation"] for each in run["results"])
    assert all(each["artifactLocation"]["uri"].startswith("openmp/") for each in places)


def test_a_site_in_another_branch_of_an_if_is_not_called_unreached(conform):
    sites = json.loads(conform("--source", "openmp", "--format", "json").stdout)["callback_sites"]
    reach = {each["reach"] for each in sites if each["function"] == "__kmpc_test_lock"}
    assert reach == {"reached", "not compiled"}


def test_a_runtime_without_line_tables_gives_functions(cli, clang, corpus):
    run = "conform", "--runtime", corpus("runtime-16"), *SELECTED, "--format", "json"
    bare = first_sites(cli(*run))["clang/test-lock"]
    assert (bare["function"], bare["path"], bare["line"]) == ("__kmpc_test_lock", None, None)
    placed = first_sites(cli(*run, "--source", corpus("llvm-16") / "openmp"))["clang/test-lock"]
    assert placed["path"].endswith(SUPPORT)


def test_a_stripped_runtime_gives_only_functions_that_hold_the_code(cli, clang):
    done = cli("conform", *SELECTED, "--format", "json")
    assert first_sites(done)["clang/taskloop-address"]["function"] == "__kmpc_taskloop"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--diff", "HEAD"], "needs --source"),
        (["--source", "."], "no callback site"),
        (["--source", "x"], "no such"),
    ],
)
def test_a_bad_source_is_refused_before_the_run(cli, tmp_path, options, said):
    done = cli("conform", *options, cwd=tmp_path)
    assert (done.returncode, said in done.stderr) == (2, True)
