"""An error holds in every build that compiles its line. What holds in some is a warning."""

import pytest

from ompt_lint import check_paths

FLUSH = "ompt_callbacks.ompt_callback(ompt_callback_flush)(data, 0);"
GUARD = "if (ompt_enabled.ompt_callback_flush)"
NEST = "for (int i = 0; i < n; i++) a[i] = 0;"


def verdicts(tree, name, code):
    result = check_paths(tree({name: code}) / name)
    assert result.unchecked == []
    return [(f.severity, f.message.partition(" (in builds where ")[2]) for f in result.findings]


def emi_or_plain(definition, registration):
    return (
        f"#if {definition}\nvoid on(ompt_scope_endpoint_t e, ompt_data_t *t, ompt_id_t *h, unsigned n) {{}}\n"  # noqa: E501
        "#else\nvoid on(ompt_id_t target, ompt_id_t host, unsigned n) {}\n#endif\n"
        f"int f(void) {{\n#if {registration}\n"
        "return ompt_set_callback(ompt_callback_target_submit_emi, (ompt_callback_t)on);\n#else\n"
        "return ompt_set_callback(ompt_callback_target_submit, (ompt_callback_t)on);\n#endif\n}\n"
    )


def test_a_definition_is_paired_with_the_registration_of_its_own_build(tree):
    assert verdicts(tree, "a.c", emi_or_plain("EMI", "EMI")) == []
    assert verdicts(tree, "a.c", emi_or_plain("HAVE_EMI", "USE_EMI")) == [
        ("warning", "'USE_EMI' is false)"),
        ("warning", "'USE_EMI' is true)"),
    ]


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.cpp", f"void f() {{\n#if RARE\n{FLUSH}\n#endif\n}}", [("error", "")]),
        ("a.cpp", f"void f() {{\n#if 0\n{FLUSH}\n#endif\n}}", [("warning", "")]),
        (
            "a.cpp",
            f"void f() {{\n#if FAST\nompt_fast();\n#else\n{GUARD}\n#endif\n{FLUSH} }}",
            [("warning", "'FAST' is true)")],
        ),
        (
            "a.c",
            "#ifdef SMALL\n#define T 0\n#pragma omp flush\n#else\n#define T 4\n#endif\n"
            f"void f(int n, int *a) {{\n#pragma omp tile sizes(T)\n{NEST} }}",
            [("warning", "'defined SMALL' is true)")],
        ),
        (
            "a.F90",
            "subroutine s(a)\n#ifdef GPU\n!$omp loop\n#else\n!$omp do\n#endif\n"
            "do i = 1, 9\nend do\n!$omp end do\nend\n",
            [("warning", "'defined GPU' is true)")],
        ),
        (
            "a.F90",
            "subroutine s(a)\n#if KIND == 1\n!$omp simd\n#endif\n#if KIND == 2\n!$omp do\n#endif\n"
            "do i = 1, 9\nend do\n#if KIND == 1\n!$omp end simd\n#endif\n"
            "#if KIND == 2\n!$omp end do\n#endif\nend\n",
            [],
        ),
    ],
)
def test_severity_follows_the_configurations(tree, name, code, expected):
    assert verdicts(tree, name, code) == expected


@pytest.mark.parametrize(
    ("opening", "closing", "ends", "expected"),
    [
        ("BIND", "!NO_LOOP", ("do", "loop"), {"note"}),
        ("BIND", "HAVE_LOOP", ("simd", "taskloop"), {"error"}),
        ("GPU", "GPU", ("do", "loop"), {"error"}),
        ("GPU", "GPU", ("loop", "do"), set()),
        ("KIND == 1", "KIND > 0", ("do", "do"), {"warning"}),
    ],
)
def test_an_end_under_another_macro_than_its_start(tree, opening, closing, ends, expected):
    code = (
        f"#ifdef WHOLE\nsubroutine s(a)\n#if {opening}\n!$omp loop\n#else\n!$omp do\n#endif\n"
        f"do i = 1, 9\nend do\n#if {closing}\n!$omp end {ends[0]}\n#else\n!$omp end {ends[1]}\n"
        "#endif\nend\n#endif\n"
    )
    assert {severity for severity, _ in verdicts(tree, "a.F90", code)} == expected


def test_an_if_around_a_whole_construct_does_not_excuse_its_end(tree):
    start = "#if GPU\n!$omp loop\n#else\n!$omp do\n#endif\n"
    code = f"#if ALL\n{start}do i = 1, 9\nend do\n!$omp end do\n#endif\nend\n"
    assert verdicts(tree, "a.F90", code) == [("warning", "'GPU' is true)")]


def test_a_do_without_its_end_is_one_error_however_many_directives_it_upsets(tree):
    routine = (
        "subroutine s(a)\n!$omp do\ndo i = 1, 9\ndo j = 1, 9\ndo k = 1, 9\n"
        "end do\n!$omp end simd\nend do\n!$omp end do\nend\n"
    )
    found = check_paths(tree({"a.f90": routine * 9})).findings
    assert [(f.severity, f.line) for f in found] == [("note", 2), ("error", 7)]
    assert "has no END DO" in found[1].message


def test_an_unknown_macro_before_one_loop_does_not_hide_the_next(tree):
    code = (
        f"void f(int n, int *a) {{ {{ OFFLOAD(teams distribute for device(n)) {NEST} }}\n"
        f"#pragma omp for collapse(2)\n{NEST} }}"
    )
    assert [f.rule for f in check_paths(tree({"a.c": code})).findings] == ["loop/too-few-loops"]


def test_a_header_that_only_ompt_builds_include_need_not_compile_without(tree):
    files = {
        "kmp.h": '#if OMPT_SUPPORT\n#include "omp-tools.h"\n#endif\n',
        "data.h": '#include "kmp.h"\nompt_data_t *thread_data();\n',
        "a.cpp": '#if OMPT_SUPPORT\n#include "data.h"\n#endif\n',
    }
    assert check_paths(tree(files)).findings == []
    found = check_paths(tree({"b.cpp": '#include "data.h"\n'})).findings
    assert [finding.rule for finding in found] == ["emit/breaks-build-without-ompt"]
