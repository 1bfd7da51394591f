"""Cases that a rule's own examples do not reach: several files, helpers, #if variants."""

import pytest

from ompt_lint.engine.check import Settings, check_paths
from tests.samples import places

CALL = "ompt_callbacks.ompt_callback"
FLUSH = f"{CALL}(ompt_callback_flush)(data, 0);"
ON_FLUSH = "void on_flush(ompt_data_t *thread_data, const void *codeptr_ra)"
REGISTER = (
    "int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }"
)


@pytest.fixture
def run(tree):
    def check(files, name, **settings):
        return places(check_paths([tree(files) / name], Settings(**settings)))

    return check


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        (f"if (ompt_enabled.ompt_callback_flush) {{ }} else {FLUSH}", ["emit/missing-guard"]),
        (f"if (x || ompt_enabled.ompt_callback_flush) {FLUSH}", ["emit/missing-guard"]),
        (f"if (ompt_enabled.ompt_callback_flush) x++; {FLUSH}", ["emit/missing-guard"]),
        (f"if (!ompt_enabled.ompt_callback_flush) {{ }} else {FLUSH}", []),
        (f"if ({CALL}(ompt_callback_flush) != NULL) {FLUSH}", []),
        (f"bool on = x && ompt_enabled.ompt_callback_flush; if (on) {FLUSH}", []),
        (f"for (;;) {{ if (!ompt_enabled.ompt_callback_flush) continue; {FLUSH} }}", []),
        (f"if (ompt_enabled.ompt_callback_flush) run([&]() {{ {FLUSH} }});", []),
        (f"if (ompt_enabled.ompt_callback_flsuh) {FLUSH}", ["emit/unknown-name"]),
        (f"\n#if 0\n{FLUSH}\n#endif\n", ["emit/missing-guard"]),
        (f'/* {FLUSH} */ puts("{FLUSH}");', []),
    ],
)
def test_guards(run, body, rules):
    assert [rule for rule, _ in run({"a.cpp": f"void f() {{ {body} }}"}, "a.cpp")] == rules


def test_a_helper_without_a_guard_is_judged_at_each_call(run):
    files = {
        "kmp.h": f"inline void flushed() {{ {FLUSH} }}",
        "a.cpp": '#include "kmp.h"\n'
        "void good() { if (ompt_enabled.ompt_callback_flush) flushed(); }\n"
        "void bad() { flushed(); }\n",
    }
    assert run(files, ".") == [("emit/missing-guard", 3)]


def test_a_fault_in_a_macro_is_reported_once_at_the_macro(run):
    macro = (
        f"#define FLUSHED if (ompt_enabled.ompt_callback_cancel) {CALL}(ompt_callback_flush)(data)"
    )
    files = {
        "kmp.h": macro,
        "a.cpp": '#include "kmp.h"\nvoid f() { FLUSHED; FLUSHED; ompt_fini(); }',
    }
    files["kmp.h"] += "\nvoid ompt_fini();"
    assert sorted(run(files, ".")) == [("emit/argument-count", 1), ("emit/wrong-guard", 1)]


def test_a_kind_passed_through_a_macro_is_reported_at_the_argument(run):
    files = {
        "kmp.h": "#define GOT(kind) if (ompt_enabled.ompt_callback_mutex_acquired) "
        f"{CALL}(ompt_callback_mutex_acquired)(kind, 0, 0)",
        "a.cpp": '#include "kmp.h"\nint __kmpc_test_lock() {\n  GOT(\n    ompt_mutex_lock);\n}',
    }
    assert run(files, "a.cpp") == [("emit/wrong-kind", 4)]


def test_a_name_is_unknown_only_when_every_header_was_found(run):
    source = '#include "kmp.h"\nvoid f() { if (ompt_enabled.enabled) ompt_fnii(); }'
    assert run({"a.cpp": source}, "a.cpp") == []
    header = "extern struct { int enabled; } ompt_enabled; void ompt_fini();"
    assert run({"kmp.h": header}, "a.cpp") == [("emit/unknown-name", 2)]


def test_a_stub_macro_hides_its_arguments_from_a_build_without_ompt(run):
    source = (
        "#if OMPT_SUPPORT\nint ompt_depth;\n#define OMPT_ONLY(code) code\n"
        "#else\n#define OMPT_ONLY(code)\n#endif\n"
        "void f() { OMPT_ONLY(ompt_depth++); }\nvoid g() { ompt_depth++; }\n"
    )
    assert run({"a.cpp": source}, "a.cpp") == [("emit/breaks-build-without-ompt", 8)]


def test_a_lost_brace_in_a_dead_branch_is_a_finding_and_leaves_the_file_unchecked(tree):
    opened = f"if (ompt_enabled.ompt_callback_flush) {{ {FLUSH}"
    source = f"void f() {{\n#if OMPT_SUPPORT\n{opened}\n#endif\n}}"
    outcome = check_paths([tree({"a.cpp": source})])
    assert [(f.rule, f.line) for f in outcome.findings] == [("emit/syntax-error", 3)]
    assert "braces do not balance" in outcome.unchecked[0].cause


def test_a_callback_that_another_file_registers_is_checked_where_it_is_defined(run):
    files = {
        "setup.c": f"{ON_FLUSH};\n{REGISTER}",
        "events.c": f"{ON_FLUSH} {{\n  omp_get_thread_num();\n}}",
    }
    assert run(files, "events.c") == [("tool/openmp-in-callback", 2)]


def test_a_callback_from_a_header_is_reported_where_it_is_registered(run):
    files = {
        "events.h": "void on_flush(ompt_data_t *);",
        "setup.c": f'#include "events.h"\n{REGISTER}',
    }
    assert run(files, ".") == [("tool/callback-signature", 2)]


@pytest.mark.parametrize(
    "registration",
    [
        "set(ompt_callback_flush, reinterpret_cast<ompt_callback_t>(&Tool::flushed));",
        "add<ompt_callback_flush>(Tool::flushed);",
        "auto f = &Tool::flushed; set(ompt_callback_flush, (ompt_callback_t)(void (*)())f);",
        "set(ompt_callback_flush, (ompt_callback_t) + [](ompt_data_t *data) { data->value++; });",
        "table[ompt_callback_flush] = (ompt_callback_t)Tool::flushed;",
        "Row row = {.event = ompt_callback_flush, .callback = (ompt_callback_t)Tool::flushed};",
    ],
)
def test_a_registration_is_seen_through(run, registration):
    source = (
        "static ompt_set_callback_t set;\n"
        "struct Tool { static void flushed(ompt_data_t *thread_data) {} };\n"
        "template <ompt_callbacks_t E, class F> void add(F f) { set(E, (ompt_callback_t)f); }\n"
        f"void setup() {{ {registration} }}\n"
    )
    found = run({"tool.cpp": source}, "tool.cpp", select=("tool/callback-signature",))
    assert len(found) == 1


def test_an_overload_that_fits_will_do(run):
    source = f"void on_flush(int level) {{}}\n{ON_FLUSH} {{}}\n{REGISTER}"
    assert run({"tool.cpp": source}, "tool.cpp") == []


def test_a_macro_from_the_command_line_is_expanded(run):
    files = {"tool.c": f"void on_flush(DATA, const void *codeptr_ra) {{}}\n{REGISTER}"}
    assert run(files, "tool.c") == [("tool/callback-not-judged", 2)]
    assert run(files, "tool.c", defines=("DATA=int id",)) == [("tool/callback-signature", 1)]


def test_expectations_in_a_header_are_read_through_the_tests_that_name_it(run):
    files = {
        "ompt/static.c": "// RUN: %libomp-compile-and-run | FileCheck %S/base.h\n",
        "ompt/base.h": "// CHECK: ompt_scope_begin,\n// CHECK-LOOP: ompt_scope_end,\n",
    }
    assert run(files, ".") == [("lit/unused-prefix", 2)]


def test_filecheck_may_hide_in_a_substitution(run):
    source = (
        "// RUN: %libomptarget-compile-run-and-check-generic\n// REQUIRES: ompt\n// CHECK: done\n"
    )
    assert run({"a.c": source}, "a.c") == []


def test_a_header_is_still_judged_when_only_c_rejects_it(run):
    header = "typedef struct {\nint start = 0;\nuint64_t iterations;\n} ompt_dispatch_chunk_t;\n"
    assert sorted(run({"omp-tools.h": header}, ".")) == [
        ("header/member-initializer", 2),
        ("header/member-type", 2),
    ]


def test_a_switch_on_a_word_of_flags_is_one_finding(tree):
    code = """\
void on_end(ompt_data_t *parallel, ompt_data_t *task, int flags, const void *codeptr_ra) {
  switch (flags) {
  case ompt_parallel_team: teams++; break;
  case ompt_parallel_league: leagues++;
  }
}
int setup(void) { return ompt_set_callback(ompt_callback_parallel_end, (ompt_callback_t)on_end); }
"""
    assert places(check_paths([tree({"tool.c": code})])) == [("tool/flags-compared-whole", 3)]


def test_a_private_ompt_h_does_not_stand_for_the_public_header(run):
    files = {
        "ompt.h": "typedef uint64_t ompt_id_t;\nvoid ompt_fini();",
        "a.cpp": '#include "ompt.h"\n#if OMPT_SUPPORT\nint kind = ompt_mutex_lock;\n#endif',
    }
    assert run(files, "a.cpp") == []
