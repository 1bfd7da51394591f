"""Registrations that are followed through a tool's structs, tables, templates, types and files."""

import pytest

from ompt_lint import Settings, check_paths
from tests.samples import places

WRONG = "void on_end(int kind, ompt_data_t *data) {}\n"
SIGNATURE, NOT_JUDGED = "tool/callback-signature", "tool/callback-not-judged"


def registering(function, event="thread_end"):
    return f"ompt_set_callback(ompt_callback_{event}, (ompt_callback_t){function})"


@pytest.fixture
def rules(tree):
    def check(files, name="."):
        result = check_paths(tree(files) / name, Settings(ignore="tool/ignored-set-result"))
        return [rule for rule, _ in places(result)]

    return check


@pytest.mark.parametrize(
    ("declarations", "parameter", "expected"),
    [
        ("struct State { int depth; };", "State state", [SIGNATURE]),
        ("struct State;", "State *state", [SIGNATURE]),
        ("enum Kind { a, b };", "Kind kind", [SIGNATURE]),
        ("using Data = ompt_data_t;", "Data data", [SIGNATURE]),
        ("template <class T> using Twice = T **;", "Twice<ompt_data_t> data", [SIGNATURE]),
        ("template <class T> struct Box { T held; };", "Box<long> box", [SIGNATURE]),
        ("", "ompt_data_t *&data", [SIGNATURE]),
        ("", "ompt_data_t &data", ["tool/loose-signature"]),
        ("using Slot = ompt_data_t *;", "Slot data", []),
        ("template <class T> using Pointer = T *;", "Pointer<ompt_data_t> data", []),
        ("namespace my { typedef ompt_data_t data; }", "my::data *data", []),
        ("typedef decltype((ompt_data_t *)0) Slot;", "Slot data", []),
        ("", "UNUSED ompt_data_t *data", []),
        ("", "ompt_data_t UNUSED(data)", [SIGNATURE]),
        ("", "unseen_t data", [NOT_JUDGED]),
        ("typedef unseen_t alias_t;", "alias_t data", [NOT_JUDGED]),
        ("using first = std::unseen; using second = first;", "second data", [NOT_JUDGED]),
    ],
)
@pytest.mark.parametrize("form", ["function", "lambda", "header"])
def test_a_parameter_is_judged_by_its_real_type(rules, declarations, parameter, expected, form):
    function = f"+[]({parameter}) {{}}" if form == "lambda" else "on_end"
    code = f"void on_end({parameter}) {{}}\nvoid setup() {{ {registering(function)}; }}\n"
    first = '#include "types.h"' if form == "header" else declarations
    files = {"types.h": declarations, "tool.cpp": f"#include <vector>\n{first}\n{code}"}
    assert rules(files, "tool.cpp") == expected


def test_an_own_enum_of_the_right_size_only_disagrees(rules):
    code = "enum Kind {a};\nvoid on_begin(enum Kind kind, ompt_data_t *data) {}\n"
    setup = f"void setup(void) {{ {registering('on_begin', 'thread_begin')}; }}"
    assert rules({"tool.c": code + setup}) == ["tool/loose-signature"]


LOOP = "for (auto &row : rows) ompt_set_callback(row.event, (ompt_callback_t)row.function);"


@pytest.mark.parametrize(
    "code",
    [
        f"void fill(Hooks *h) {{ h->end = on_end; }} void f(Hooks h) {{ {registering('h.end')}; }}",
        f"Hooks h = {{.end = on_end}}; void f() {{ {registering('h.end')}; }}",
        f"struct H {{ void *begin, *end; }}; H h = {{0, on_end}}; void f() {{ {registering('h.end')}; }}",  # noqa: E501
        f"void (*const held)(int, ompt_data_t *) = on_end; void f() {{ {registering('held')}; }}",
        "std::map<int, ompt_callback_t> rows{\n"
        f"{{ompt_callback_thread_end, ompt_callback_t(on_end)}}}}; void f() {{ {LOOP} }}",
        "int add(ompt_callbacks_t, void *); void f() { add(ompt_callback_thread_end, on_end); }",
        f"class API B {{ public: static {WRONG} }}; void f() {{ {registering('B::on_end')}; }}",
        f"void *held = (void *)on_end; void f() {{ {registering('held')}; }}",
        f"void add(void *f) {{ {registering('f')}; }} void g() {{ add((void *)on_end); }}",
        f"Row rows[] = {{{{ompt_callback_thread_end, (void *)on_end}}}}; void f() {{ {LOOP} }}",
        f'void g() {{ add("end", 1, ompt_callback_thread_end, on_end); }} void f() {{ {LOOP} }}',
        "#define SET(event, type, id) ompt_set_callback(event, (ompt_callback_t)h.on_##event);\n"
        "#define NONE(event, type, id) .on_##event = NULL,\n"
        "void f() { Hooks h = {FOREACH_OMPT_EVENT(NONE)};\n"
        "h.on_ompt_callback_thread_end = on_end; FOREACH_OMPT_EVENT(SET) }",
        "template <class Mode, class... Args> struct Wrapper { static void call(Args... a) {} };\n"
        "void f() { using End = Wrapper<Begin, int, ompt_data_t *>;\n"
        f"{registering('End::call')}; }}",
    ],
)
def test_a_registration_is_followed(tree, code):
    result = check_paths(tree({"tool.cpp": WRONG + code}), Settings(select=(SIGNATURE, NOT_JUDGED)))
    assert [rule for rule, _ in places(result)] == [SIGNATURE]
    assert (result.judged.registrations, result.judged.registrations_found) == (1, 1)


@pytest.mark.parametrize(
    "code",
    [
        "Row printers[] = {{ompt_callback_thread_end, on_end}};",
        "void f() { log(ompt_callback_thread_end, on_end); }",
        "struct Other { static void on_end(int); };\n"
        "struct Tool { static void on_end(ompt_data_t *data) {} };\n"
        f"void f() {{ {registering('Tool::on_end')}; }}",
    ],
)
def test_a_look_alike_is_no_registration(rules, code):
    assert rules({"tool.cpp": WRONG + code}) == []


@pytest.mark.parametrize(
    "code",
    [
        f"void f() {{ {registering('make(1)')}; }}",
        f"void f(Hooks h) {{ {registering('h.end')}; }}",
        f"void f() {{ {LOOP} }}",
        "template <int E> void f() { ompt_set_callback(E, (ompt_callback_t)Traits<E>::function); }",
        f"void on_end(ompt_data_t *); void f() {{ {registering('on_end')}; }}",
        "#define SET(event) ompt_set_callback(event, (ompt_callback_t)on_##event);\n"
        "void f() { EACH_EVENT(SET); } ompt_data_t *data;",
    ],
)
def test_what_cannot_be_followed_is_a_note_and_is_counted(tree, code):
    result = check_paths(tree({"tool.cpp": code}), Settings(select=(SIGNATURE, NOT_JUDGED)))
    assert [rule for rule, _ in places(result)] == [NOT_JUDGED]
    assert (result.judged.registrations, result.judged.registrations_found) == (0, 1)


def test_a_callback_in_another_folder_is_one_finding_and_either_file_alone_shows_it(tree):
    setup = f"extern void on_end();\nint setup(void) {{ return {registering('on_end')}; }}"
    root = tree({"CMakeLists.txt": "", "start/setup.c": setup, "events/deep/end.c": WRONG})
    tree({"other/end.c": f"static {WRONG}"})
    for given, reported in [(".", "events/deep/end.c"), ("start/setup.c", "start/setup.c")]:
        assert [f.path for f in check_paths(root / given).findings] == [str(root / reported)]
    assert places(check_paths(root / "events/deep/end.c")) == [(SIGNATURE, 1)]


def test_a_new_registration_elsewhere_is_not_hidden_by_the_cache(rules):
    body = "void on_end(ompt_data_t *data) { omp_get_level(); }"
    assert rules({"Makefile": "", "a/end.c": body}, "a/end.c") == []
    setup = f"int setup(void) {{ return {registering('on_end')}; }}"
    assert rules({"b/setup.c": setup}, "a/end.c") == ["tool/openmp-in-callback"]


def test_comments_and_spacing_do_not_decide_what_a_file_is(rules):
    tool = (
        "// Like ompt_enabled.enabled in kmp.h.\n#if OMPT_SUPPORT\n"
        f"{WRONG}void f(ompt_function_lookup_t lookup) {{\n"
        'auto set = lookup (\n"ompt_set_callback" );'
        "set(ompt_callback_thread_end, on_end); }\n#endif\n"
    )
    assert rules({"tool.cpp": tool, "shell.c": "void prompt_user(void) { {"}) == [SIGNATURE]


def test_a_draft_interface_is_one_note_for_its_project(rules):
    files = {
        "Makefile": "",
        "include/ompt.h": "typedef enum { ompt_set_never = 9 } ompt_set_result_t;\n"
        "typedef int ompt_invoker_t;\ntypedef int ompt_thread_type_t;",
        "src/tool.c": f'#include "ompt.h"\n{WRONG}void f(void) {{ {registering("on_end")}; }}',
        "test/alone.c": f"{WRONG}void f(void) {{ {registering('on_end')}; }}",
    }
    assert rules(files) == ["tool/draft-interface"]
