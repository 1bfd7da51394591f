"""Every finding on real sources. A change that adds or loses one must be read, then listed here."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.planted_defects import HEADER, MEANINGS, OFFLOAD, RUNTIME, TOOL, tally
from ompt_lint.engine.check import Settings, check_paths

DEAD_BRANCH = {
    ("kmp_csupport.cpp", "emit/syntax-error"): 1,
    ("kmp_csupport.cpp", "emit/unknown-name"): 3,
}
TEST_LOCK = {("kmp_csupport.cpp", "emit/wrong-kind"): 8}
NOT_STORED = "emit/return-address-not-stored"
EVERYWHERE = {
    ("kmp_cancel.cpp", NOT_STORED): 1,
    ("kmp_csupport.cpp", NOT_STORED): 6,
    ("kmp_csupport.cpp", "emit/wait-id-differs"): 4,
    ("kmp_csupport.cpp", "emit/write-to-copy"): 2,
    ("kmp_gsupport.cpp", "emit/frame-not-set"): 1,
    ("kmp_gsupport.cpp", NOT_STORED): 33,
    ("kmp_gsupport.cpp", "emit/wrong-return-address"): 1,
    ("kmp_taskdeps.cpp", "emit/stray-element"): 2,
    ("kmp_tasking.cpp", "emit/copy-for-tool"): 4,
    ("kmp_tasking.cpp", "emit/frame-not-set"): 1,
    ("kmp_tasking.cpp", NOT_STORED): 3,
    ("kmp_tasking.cpp", "emit/wrong-return-address"): 1,
    ("unset_callback.c", "lit/unknown-expectation"): 1,
    ("tool_available_search.c", "tool/ignored-set-result"): 1,
}
SINCE_16 = {
    ("kmp_csupport.cpp", "emit/frame-not-cleared"): 1,
    ("kmp_csupport.cpp", NOT_STORED): 9,
    ("kmp_taskdeps.cpp", NOT_STORED): 1,
    ("omp-tools.h.var", "header/unfinished-version"): 5,
    ("taskloop_dispatch.c", "lit/unknown-feature"): 2,
    ("sections_dispatch.c", "lit/unknown-feature"): 4,
}
ARCHER = {("ompt-tsan.cpp", "tool/null-dereference"): 1}
EXPECTED = {
    14: DEAD_BRANCH | TEST_LOCK | EVERYWHERE | ARCHER | {
        ("omp-tools.h.var", "header/unfinished-version"): 1,
        ("callback.h", "tool/switch-misses-new-values"): 2,
    },
    16: DEAD_BRANCH | TEST_LOCK | EVERYWHERE | SINCE_16 | ARCHER | {
        ("ompt_plugin.h", "tool/start-tool-hidden"): 1,
    },
    19: DEAD_BRANCH | EVERYWHERE | SINCE_16 | {
        ("kmp_barrier.cpp", "emit/breaks-build-without-ompt"): 2,
        ("kmp_taskdeps.cpp", "emit/incomplete-mapping"): 2,
        ("test_nest_lock_parallel.c", "lit/unknown-expectation"): 1,
    },
}  # fmt: skip
MAP_FLAGS = [f"ompt_target_map_flag_{name}" for name in ("always", "close", "present", "shared")]
HEADER_LACKS = {
    **{release: [] for release in ("9", "10", "23", "intel")},
    "12": ["error", "ompt_record_error_t"],
    "14": ["error"],
    **{str(release): ["error", *MAP_FLAGS] for release in range(15, 23)},
}


def counted(outcome):
    assert outcome.unchecked == []
    return Counter((Path(finding.path).name, finding.rule) for finding in outcome.findings)


@pytest.mark.parametrize("release", EXPECTED)
def test_llvm_has_just_the_known_findings_in_the_tree_and_file_by_file(corpus, release):
    outcome = check_paths([corpus(f"llvm-{release}") / "openmp"], Settings(cache=False))
    assert counted(outcome) == EXPECTED[release]
    for path in {finding.path for finding in outcome.findings}:
        alone = check_paths([Path(path)], Settings(cache=False))
        assert alone.findings == [finding for finding in outcome.findings if finding.path == path]


def test_the_dead_branch_bugs_and_the_lost_writes_of_llvm_19_are_placed_exactly(corpus):
    outcome = check_paths([corpus("llvm-19") / "openmp/runtime/src/kmp_csupport.cpp"])
    errors = [finding.line for finding in outcome.findings if finding.severity == "error"]
    lost = [finding.line for finding in outcome.findings if finding.rule == "emit/write-to-copy"]
    assert (errors, lost) == ([3180, 3222, 3415, 3444], [1398, 1616])


def test_the_offload_library_has_just_the_known_findings(corpus):
    assert counted(check_paths([corpus("llvm-19") / "offload"])) == {
        ("API.cpp", "emit/wrong-return-address"): 2,
        ("callbacks.h", "tool/null-dereference"): 1,
        ("register_both.h", "tool/both-device-forms"): 2,
        ("register_wrong_return.h", "tool/initializer-returns-zero"): 1,
    }


@pytest.mark.parametrize(("release", "lacks"), HEADER_LACKS.items())
def test_a_released_header_lacks_only_these(corpus, release, lacks):
    outcome = check_paths([corpus(f"runtime-{release}") / "include/omp-tools.h"])
    assert set(counted(outcome)) <= {("omp-tools.h", "header/unfinished-version")}
    assert sorted(finding.expected for finding in outcome.findings) == lacks


def test_with_a_version_asked_for_a_lack_is_an_error(corpus):
    header = corpus("runtime-19") / "include/omp-tools.h"
    assert Counter(f.rule for f in check_paths([header], Settings(version="5.2")).findings) == {
        "header/missing-enumerator": 4,
        "header/missing-declaration": 1,
    }
    assert [f.expected for f in check_paths([header], Settings(version="5.1")).findings] == [
        "error"
    ]


@pytest.fixture(scope="module")
def copy_of_19(corpus, tmp_path_factory):
    return Path(
        shutil.copytree(corpus("llvm-19") / "openmp", tmp_path_factory.mktemp("19") / "openmp")
    )


@pytest.mark.parametrize("defect", RUNTIME)
def test_a_defect_planted_in_the_runtime_is_reported(copy_of_19, defect):
    names = ["kmp_csupport.cpp", "kmp_sched.cpp"]
    result = tally(
        [copy_of_19 / "runtime/src" / name for name in names], RUNTIME[defect], "emit", 40
    )
    assert result.caught and not result.missed


@pytest.mark.parametrize("defect", MEANINGS)
def test_a_mistake_of_meaning_planted_in_the_runtime_is_reported(copy_of_19, defect):
    paths = sorted((copy_of_19 / "runtime/src").glob("kmp_*.cpp"))
    fitting = (path for path in paths if any(MEANINGS[defect](path.read_text())))
    assert tally(list(fitting)[:2], MEANINGS[defect], "emit", 1000).caught


@pytest.mark.parametrize("defect", OFFLOAD)
def test_a_defect_planted_in_the_offload_library_is_reported(corpus, tmp_path, defect):
    path = shutil.copy(corpus("llvm-19") / "offload/src/OpenMP/OMPT/Callback.cpp", tmp_path)
    result = tally([Path(path)], OFFLOAD[defect], "emit", 2)
    assert result.caught and not result.missed


@pytest.mark.parametrize("defect", HEADER)
def test_a_defect_planted_in_the_header_is_reported(copy_of_19, defect):
    path = copy_of_19 / "runtime/src/include/omp-tools.h.var"
    result = tally([path], HEADER[defect], "header", 20)
    assert result.caught and not result.missed


@pytest.mark.parametrize("defect", TOOL)
@pytest.mark.parametrize(
    "tool",
    [
        "tools/archer/ompt-tsan.cpp",
        "tools/multiplex/ompt-multiplex.h",
        "runtime/test/ompt/callback.h",
    ],
)
def test_a_defect_planted_in_a_tool_is_reported(copy_of_19, tool, defect):
    result = tally([copy_of_19 / tool], TOOL[defect], "tool", 17)
    assert result.caught and not result.missed


@pytest.mark.parametrize("defect", TOOL)
def test_ompt_printf_is_clean_until_a_defect_is_planted(corpus, tmp_path, defect):
    sources = Path(shutil.copytree(corpus("ompt-printf") / "src", tmp_path / "src"))
    assert counted(check_paths([sources])) == {}
    result = tally([sources / "tool.cpp"], TOOL[defect], "tool", 17)
    assert result.caught and not result.missed


def test_the_arbs_tool_is_clean_until_its_start_function_loses_a_parameter(corpus, tree):
    text = (corpus("arb-examples") / "ompt_interface/sources/ompt_start.1.c").read_text()
    assert counted(check_paths([tree({"tool.c": text})])) == {}
    folder = tree({"tool.c": text.replace("unsigned int omp_version,", "")})
    assert counted(check_paths([folder])) == {("tool.c", "tool/start-tool-signature"): 1}


@pytest.mark.parametrize(
    ("name", "after", "old", "new", "rule"),
    [
        ("kmp_csupport.cpp", "void __kmpc_end_master(", "scope_end", "scope_begin", "wrong-kind"),
        ("kmp_tasking.cpp", "void __kmpc_taskgroup(", "n_taskgroup", "n_taskwait", "wrong-kind"),
        ("kmp_tasking.cpp", "void __kmp_taskloop(", "scope_end", "scope_begin", "without-end"),
        ("include/omp-tools.h.var", "", "typedef uint64_t ompd_seg_t;", "", "not-c"),
        ("include/omp-tools.h.var", "", "ompd_rc_t ompd_finalize(void);", "", "declaration"),
    ],
)
def test_one_slip_is_one_finding(copy_of_19, name, after, old, new, rule):
    path = copy_of_19 / "runtime/src" / name
    text, before = path.read_text(), counted(check_paths([path]))
    start = text.index(after)
    try:
        path.write_text(text[:start] + text[start:].replace(old, new, 1))
        added = Counter(counted(check_paths([path]))) - Counter(before)
    finally:
        path.write_text(text)
    assert [each.endswith(rule) for _, each in added.elements()] == [True]
