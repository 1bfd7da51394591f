"""Which code counts as running inside a callback."""

import pytest

from ompt_lint import Settings, check_paths

CALL = "omp_get_thread_num()"
SETUP = "void setup() { ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t)on_end); }\n"


@pytest.fixture
def is_reported(tree):
    def check(code):
        folder = tree({"tool.cpp": code})
        result = check_paths(folder, Settings(select="tool/openmp-in-callback"))
        assert not result.unchecked
        return bool(result.findings)

    return check


SAVE = f"void save() {{ {CALL}; }}"
SPACES = f"namespace a {{ {SAVE} }} namespace b {{ void save() {{}} void go() {{ save(); }} }}"
OVERLOADS = f"void put(int) {{}} void put(int, int) {{ {CALL}; }}"
LOG = f"struct Log {{ {SAVE} }};"
LOCK = f"struct Lock {{ Lock(int) {{ {CALL}; }} Lock() {{}} }};"
FLAG = f"int id(bool inside) {{ if (inside) return 0; return {CALL}; }}"
TEMPLATE = f"template <bool Inside> int id() {{ if constexpr (!Inside) return {CALL}; return 0; }}"


@pytest.mark.parametrize(
    ("declarations", "reaching", "not_reaching"),
    [
        (SAVE, "::save();", "std::save();"),
        (SAVE, "return save();", "file.save();"),
        (SPACES, "a::save();", "b::save();"),
        (SPACES + " namespace a { void go2() { save(); } }", "a::go2();", "b::go();"),
        (OVERLOADS, "put(1, 2);", "put(1);"),
        (f"{LOG} Log log; std::vector<Log> logs;", "log.save();", "logs.save();"),
        (f"{LOG} std::unique_ptr<Log> log; File *file;", "log->save();", "file->save();"),
        (LOG, "Log log; log.save();", "Log log; File file; file.save();"),
        (LOCK, "Lock held(1);", "Lock held;"),
        (f"struct Scope {{ ~Scope() {{ {CALL}; }} }};", "Scope scope;", "Scope *scope;"),
        (FLAG, "id(false);", "id(true);"),
        (f"int id(int inside) {{ return inside ? 0 : {CALL}; }}", "id(n);", "id(1);"),
        (TEMPLATE, "id<false>();", "id<true>();"),
        ("", f"each([] {{ {CALL}; }});", f"atexit([] {{ {CALL}; }});"),
    ],
)
def test_a_call_is_followed_to_what_it_means(is_reported, declarations, reaching, not_reaching):
    def tool(body):
        return f"{declarations}\nvoid on_end(ompt_data_t *data) {{ {body} }}\n{SETUP}"

    assert (is_reported(tool(reaching)), is_reported(tool(not_reaching))) == (True, False)


def test_overloads_that_only_types_tell_apart_are_not_followed(is_reported):
    overloads = f"void put(int) {{}} void put(char *) {{ {CALL}; }}"
    assert not is_reported(f"{overloads} void on_end(ompt_data_t *) {{ put(1); }} {SETUP}")


@pytest.mark.parametrize(("test", "expected"), [("ifdef", True), ("ifndef", False)])
@pytest.mark.parametrize(
    "code",
    [
        "void on_end(ompt_data_t *) {\n#TEST TOOL\nCALL;\n#endif\n}",
        "#TEST TOOL\nvoid f() { CALL; }\n#else\nvoid f() {}\n#endif\n"
        "void on_end(ompt_data_t *) { f(); }",
        "void f() { CALL; }\nvoid on_end(ompt_data_t *) {\n#TEST TOOL\nf();\n#endif\n}",
    ],
)
def test_only_builds_that_register_the_callback_count(is_reported, code, test, expected):
    code = code.replace("TEST", test).replace("CALL", CALL)
    assert is_reported(f"{code}\n#ifdef TOOL\n{SETUP}#endif\n") == expected


def test_a_namesake_of_the_callback_is_no_callback(is_reported):
    own = "namespace hooks { void on_end(ompt_data_t *) {} } using namespace hooks;"
    assert not is_reported(f"{own} namespace timer {{ void on_end() {{ {CALL}; }} }} {SETUP}")


def test_a_function_that_a_template_stands_in_for_is_a_callback(is_reported):
    code = f"void end(ompt_data_t *) {{ {CALL}; }}\n"
    code += "template <auto F, class... A> void guarded(A... a) { F(a...); }\n"
    assert is_reported(code + SETUP.replace("on_end", "guarded<end, ompt_data_t *>"))
