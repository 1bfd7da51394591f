"""Registrations that are followed through a tool's structs, tables, templates, types and files."""

import pytest

from ompt_lint import Settings, check_paths
from tests.samples import places

WRONG = "void on_end(int kind, ompt_data_t *data) {}\n"
SIGNATURE, NOT_JUDGED = "tool/callback-signature", "tool/callback-not-judged"
END, FLUSH = "ompt_callback_thread_end", "ompt_callback_flush"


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
        ("", "pid_t data", [SIGNATURE]),
        ("", "FILE *data", [SIGNATURE]),
        ("using Ids = std::vector<std::uint64_t>;", "const Ids &data", [SIGNATURE]),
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
        f"template <class F> ompt_callback_t any(F f) {{ return (ompt_callback_t)f; }}\n"
        f"void f() {{ ompt_set_callback({END}, any(on_end)); }}",
        f"void f() {{ {registering('std::addressof(on_end)')}; }}",
        f"using Set = ompt_set_callback_t; Set set; void f() {{ set({END}, (Any)on_end); }}",
        f'void f() {{ ((Set)lookup("ompt_set_callback"))({END}, (ompt_callback_t)on_end); }}',
        f"void f() {{ rows.emplace({END}, (ompt_callback_t)on_end); {LOOP} }}",
        f"void *pick(int e) {{ switch (e) {{ case {END}: return (ompt_callback_t)on_end; }} }}\n"
        "void f() { for (int e = 1; e < 33; e++) ompt_set_callback(e, pick(e)); }",
        f"constexpr auto end = {END}; void f() {{ ompt_set_callback(end, on_end); }}",
        f"void f() {{ for (auto each : {{{END}}}) ompt_set_callback(each, on_end); }}",
        f"int all[] = {{{END}, 0}}; void f() {{ for (int e : all) ompt_set_callback(e, on_end); }}",
    ],
)
def test_a_registration_is_followed(tree, code):
    result = check_paths(tree({"tool.cpp": WRONG + code}), Settings(select=(SIGNATURE, NOT_JUDGED)))
    assert [rule for rule, _ in places(result)] == [SIGNATURE]
    assert (result.judged.registrations, result.judged.registrations_found) == (1, 1)


HOOKS = f"""\
template <> struct Hook<{FLUSH}> {{ static void call(ompt_data_t *, const void *) {{}} }};
template <> struct Hook<{END}> {{ static void call(ompt_data_t *, const void *) {{}} }};
"""


@pytest.mark.parametrize(
    "code",
    [
        f"ompt_callbacks_t events[] = {{{FLUSH}, {END}, }};\n"
        "std::array<ompt_callback_t, 2> hooks{(ompt_callback_t)right, (ompt_callback_t)on_end};\n"
        "void f() { for (int i = 0; i < 2; i++) ompt_set_callback(events[i], hooks[i]); }",
        HOOKS + "template <int E> void add(ompt_set_callback_t set) { set(E, &Hook<E>::call); }\n"
        f"void f(ompt_set_callback_t set) {{ add<{END}>(set); add<{FLUSH}>(set); }}",
        HOOKS + f"void f() {{ {registering(f'Hook<{END}>::call')};\n"
        f"{registering(f'Hook<{FLUSH}>::call', 'flush')}; }}",
        f"template <> struct Hook<{FLUSH}> {{ static constexpr auto value = right; }};\n"
        f"template <> struct Hook<{END}> {{ static constexpr auto value = &on_end; }};\n"
        "template <int... E> void add() { (ompt_set_callback(E, Hook<E>::value), ...); }",
        f"struct A {{ static const int event = {FLUSH}; static constexpr auto call = right; }};\n"
        f"struct B {{ static const int event = {END}; static void call(int) {{}} }};\n"
        "template <class T> void add() { ompt_set_callback(T::event, &T::call); }",
        f"void f() {{ for (auto e : {{{FLUSH}}}) ompt_set_callback(e, right);\n"
        f"for (auto e : {{{END}}}) ompt_set_callback(e, on_end); }}",
        f"int events[] = {{{FLUSH},\n#ifndef OLD\n{END}\n#endif\n}};\n"
        "void *hooks[] = {right,\n#ifndef OLD\non_end\n#endif\n};\n"
        "void f() { for (int i = 0; i < n; i++) ompt_set_callback(events[i], hooks[i]); }",
        "#define X(event, f) ompt_set_callback(ompt_callback_##event, (ompt_callback_t)f);\n"
        'void f() {\n#include "events.def"\n}',
        "#define X(event, f) {ompt_callback_##event, (ompt_callback_t)f},\n"
        f'Row rows[] = {{\n#include "events.def"\n}}; void f() {{ {LOOP} }}',
    ],
)
def test_each_event_of_a_table_gets_its_own_function(tree, code):
    files = {
        "tool.cpp": f"{WRONG}void right(ompt_data_t *, const void *) {{}}\n{code}",
        "events.def": "X(flush, right)\n#if 0\nX(flush, on_end)\n#endif\nX(thread_end, on_end)",
    }
    result = check_paths(tree(files), Settings(select=(SIGNATURE, NOT_JUDGED)))
    assert [f"for {END}, but" in finding.message for finding in result.findings] == [True]
    assert (result.judged.registrations, result.judged.registrations_found) == (2, 2)


@pytest.mark.parametrize(
    ("call", "is_followed"),
    [("Tool::get().end()", True), ("Tool::end()", True), ("items.end()", False)],
)
def test_a_member_is_followed_where_its_class_is_named(rules, call, is_followed):
    code = (
        "struct Tool { void end() { this->count(); } void count() { omp_get_level(); } };\n"
        f"void on_end(ompt_data_t *) {{ {call}; }} void f() {{ {registering('on_end')}; }}"
    )
    assert rules({"tool.cpp": code}) == ["tool/openmp-in-callback"] * is_followed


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
        f"Row rows[] = {{{{{END}, (ompt_callback_t)make(1)}}}}; void f() {{ {LOOP} }}",
        f"int events[] = {{{END}}}; void *hooks[] = {{0}};\n"
        "void f() { ompt_set_callback(events[i], hooks[i]); }",
        f"void g() {{}} void f() {{ for (int e : {{{END}, {FLUSH}}})\n"
        f"if (e == {END}) ompt_set_callback(e, g); }}",
        f"void g() {{}} void f() {{ for (int e : {{{END}, {FLUSH}}}) {{\n"
        f"auto h = e == {END} ? g : 0; ompt_set_callback(e, h); }} }}",
        f"template <> struct Hook<{END}> : Base {{}};\n"
        "template <int E> void f() { ompt_set_callback(E, Hook<E>::call); }",
        'void f(ompt_function_lookup_t lookup) { keep(lookup("ompt_set_callback")); }',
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


@pytest.mark.parametrize(
    ("old_name", "expected"),
    [("ompt_mutex_kind_t kind;", ["tool/draft-interface"]), ("", [SIGNATURE])],
)
def test_a_short_initializer_is_a_drafts_only_beside_another_old_name(rules, old_name, expected):
    code = (
        "int start(ompt_function_lookup_t lookup, ompt_data_t *data) { return 1; }\n"
        "ompt_start_tool_result_t result = {start};\n"
    )
    assert rules({"tool.c": code + old_name}) == expected


@pytest.mark.parametrize(
    ("neighbour", "expected"),
    [("omp_frame_t *f; ompt_invoker_t i;", "tool/draft-interface"), ("ompt_work_t w;", SIGNATURE)],
)
def test_a_short_initializer_alone_goes_by_the_rest_of_its_project(rules, neighbour, expected):
    code = (
        "int start(ompt_function_lookup_t lookup, ompt_data_t *data) { return 1; }\n"
        "ompt_start_tool_result_t result = {start};\n"
    )
    assert rules({"Makefile": "", "test/alone.c": code, "src/tool.c": neighbour}) == [expected]


@pytest.mark.parametrize(
    ("names", "expected"),
    [("omp_frame_t *f; ompt_invoker_t i;", "tool/draft-interface"), ("", SIGNATURE)],
)
def test_a_callback_that_draft_code_registers_is_not_judged(rules, names, expected):
    tool = f'#include "end.h"\n{names}\nvoid f(void) {{ {registering("on_end")}; }}'
    assert rules({"Makefile": "", "end.h": WRONG, "tool.c": tool}) == [expected]


def test_the_header_of_the_last_draft_is_one_note(rules):
    standard = "ompt_work_t ompt_mutex_t ompt_target_t ompt_sync_region_t ompt_parallel_flag_t"
    old = "ompt_task_dependence_t ompt_task_dependence_type_t omp_frame_t omp_wait_id_t"
    header = "".join(f"typedef int {name};\n" for name in f"{standard} {old}".split())
    assert rules({"omp-tools.h": header}) == ["tool/draft-interface"]


def test_a_function_that_a_loop_registers_must_fit_each_event(rules):
    loop = f"for (auto e : {{{END}, {FLUSH}}}) if (wanted) ompt_set_callback(e, on_end);"
    assert rules({"tool.cpp": f"void on_end(ompt_data_t *) {{}} void f() {{ {loop} }}"}) == [
        SIGNATURE
    ]


RIGHT = "void on_flush(ompt_data_t *data, const void *address) {}\n"
FLUSH_ROW = f"{{{FLUSH}, (ompt_callback_t)on_flush}}"
TABLE_LOOP = "for (auto &row : rows) ompt_set_callback(row.event, row.function);"


@pytest.mark.parametrize(
    ("outside", "inside", "expected"),
    [
        (f"static Row row({END}, (ompt_callback_t)on_end);", "", [SIGNATURE]),
        (
            f"Row more[] = {{{{.event{{{END}}}, .call{{(ompt_callback_t)on_end}}}}}};",
            "",
            [SIGNATURE],
        ),
        ("", f"rows[1].event = {END}; rows[1].function = (ompt_callback_t)on_end;", [NOT_JUDGED]),
        (
            "void on(Event e, auto f) { ompt_set_callback(e, (ompt_callback_t)f); }",
            "on(Event::end, on_end);",
            [NOT_JUDGED],
        ),
        (f"Printer printers[] = {{{{{END}, on_end}}}};", "", []),
        ("", f"subscribe({END}, on_end);", []),
    ],
)
def test_beside_a_table_another_registration_is_not_lost_or_invented(
    rules, outside, inside, expected
):
    code = f"{WRONG}{RIGHT}Row rows[] = {{{FLUSH_ROW}}};\n{outside}\n"
    assert rules({"tool.cpp": f"{code}void setup() {{ {inside} {TABLE_LOOP} }}"}) == expected


def either(first, second):
    return f"\n#ifdef FLUSHES\n{first}\n#else\n{second}\n#endif\n"


@pytest.mark.parametrize("is_crossed", [False, True])
@pytest.mark.parametrize("form", ["parameters", "files", "macro"])
def test_a_registration_meets_the_definition_of_its_own_build(rules, form, is_crossed):
    lists = ["ompt_data_t *data, const void *address", "ompt_data_t *data"]
    lists = lists[::-1] if is_crossed else lists
    calls = either(f"{registering('on', 'flush')};", f"{registering('on')};")
    functions = either(*(f"void on({each}) {{}}" for each in lists))
    events = either(f"#define EVENT {FLUSH}", f"#define EVENT {END}")
    files = {
        "parameters": {"a.c": f"void on({either(*lists)}) {{}}\nvoid f(void) {{ {calls} }}"},
        "files": {"a.c": f"void f(void) {{ {calls} }}", "b.c": functions},
        "macro": {
            "a.c": events
            + functions
            + "void f() { ompt_set_callback(EVENT, (ompt_callback_t)on); }"
        },
    }
    assert rules({"Makefile": "", **files[form]}) == [SIGNATURE] * 2 * is_crossed


@pytest.mark.parametrize("declared", ["ompt_callback_t", "__typeof__(&fn)"])
def test_statement_expressions_in_a_test_keep_their_variables_apart(rules, declared):
    macro = f"#define SET(e, fn) ({{ {declared} f = fn; ompt_set_callback(e, f); }})\n"
    test = f"if (!SET({END}, on_end) || !SET({FLUSH}, on_flush)) return;"
    code = f"{macro}{RIGHT}void on_end(ompt_data_t *data) {{}}\nvoid f(void) {{ {test} }}"
    assert rules({"tool.c": code}) == []


def test_a_partial_specialization_does_not_take_its_arguments_in_order(rules):
    code = (
        "void end(ompt_data_t *) {}\ntemplate <auto F> struct Guard;\n"
        "template <class... A, void (*F)(A...)> struct Guard<F> { static void call(A... a) {} };\n"
        f"void f() {{ {registering('&Guard<end>::call')}; }}"
    )
    assert rules({"tool.cpp": code}) == [NOT_JUDGED]


def test_one_wrong_function_for_events_of_one_signature_is_one_finding(rules):
    calls = (registering("on_end", each) for each in ("mutex_acquired", "mutex_released"))
    assert rules({"tool.c": f"{WRONG}void f(void) {{ {'; '.join(calls)}; }}"}) == [SIGNATURE]


@pytest.mark.parametrize(
    "body", ["use(data);", "if (data) { use(data); }", "try { f(); } catch (...) {}"]
)
def test_lambdas_in_a_local_table_are_judged(rules, body):
    wrong = f"+[](int kind, ompt_data_t *data) {{ {body} }}"
    calling = "+[](ompt_data_t *data, const void *) { if (data) { omp_get_level(); } }"
    rows = f"{{{END}, (ompt_callback_t){wrong}}}, {{{FLUSH}, (ompt_callback_t){calling}}}"
    code = f"void f() {{ Row rows[] = {{{rows}}}; {LOOP} }}"
    assert rules({"tool.cpp": code}) == [SIGNATURE, "tool/openmp-in-callback"]


@pytest.mark.parametrize("marker", ["pyvenv.cfg", "CMakeCache.txt"])
def test_a_folder_of_others_files_is_no_part_of_the_project(rules, marker):
    files = {
        "CMakeLists.txt": "",
        "tool.c": f"void setup(void) {{ {registering('on_end')}; }}",
        "others/unrelated.c": WRONG,
        f"others/{marker}": "",
    }
    assert rules(files) == [NOT_JUDGED]


def test_a_variable_that_is_named_like_an_event_registers_nothing(tree):
    files = {
        "CMakeLists.txt": "",
        "core.cpp": "void add(Row row) { ompt_set_callback(row.event, row.function); }",
        "client.cpp": "context_t ompt_callback_context;\nvoid traced(record_t record) {}\n"
        "void start() { configure(ompt_callback_context, 0, traced); }",
    }
    result = check_paths(tree(files), Settings(ignore="tool/ignored-set-result"))
    assert places(result) == [(NOT_JUDGED, 1)]


FORWARDERS = {
    "function": ("int add(int e, ompt_callback_t f) { return ompt_set_callback(e, f); }", ""),
    "prototype": ("int add(ompt_callbacks_t e, ompt_callback_t f);", ""),
    "functions": (
        "int inner(const char *why, int e, ompt_callback_t f) { return ompt_set_callback(e, f); }"
        'int add(int e, ompt_callback_t f) { return inner("wanted", e, f); }',
        "",
    ),
    "lambda": ("", "auto add = [](auto e, auto f) { return ompt_set_callback(e, f); };"),
    "lambdas": (
        "",
        "auto inner = [](auto e, auto f) { return ompt_set_callback(e, f); };"
        "auto add = [&](auto e, auto f) { inner(e, f); };",
    ),
}


@pytest.mark.parametrize("form", FORWARDERS)
@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("fill(add);", [NOT_JUDGED]),
        ("fill(&add, 1);", [NOT_JUDGED]),
        ("add(next()->event, next()->function);", [NOT_JUDGED]),
        (f"Row rows[] = {{{{{END}, on_end}}}}; for (auto &r : rows) add(r.e, r.f);", [SIGNATURE]),
        ("add(next()->event, nullptr);", []),
        (f"report(add({FLUSH}, on_flush));", []),
        ("takes_setter(add);", []),
    ],
)
def test_a_wrapper_hides_no_registration(rules, form, use, expected):
    outer, inner = FORWARDERS[form]
    code = f"""{WRONG}void on_flush(ompt_data_t *data, const void *address) {{}}
void takes_setter(ompt_set_callback_t setter);
void one() {{ {registering("on_flush", "flush")}; }}
{outer}
void more() {{ {inner} {use} }}"""
    assert rules({"tool.cpp": code}) == expected
