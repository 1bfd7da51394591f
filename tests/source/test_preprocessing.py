"""Our tokens, macros and #if handling, against real implementations."""

import subprocess
from itertools import product

import pytest
from clang.cindex import Index
from hypothesis import given, settings
from hypothesis import strategies as st

from ompt_lint.errors import InputError
from ompt_lint.source.c.logic import evaluate, implied, parse_condition
from ompt_lint.source.c.preprocess.conditions import segments_of
from ompt_lint.source.c.preprocess.configurations import compiled, configurations, covering
from ompt_lint.source.c.preprocess.macros import expand
from ompt_lint.source.c.tokens import code_tokens, tokenize
from ompt_lint.source.workspace import Workspace

PIECES = [
    *[
        "name",
        "L",
        "u8",
        "R",
        "x1",
        "0x1F",
        "1e+5",
        "1'000",
        ".5f",
        "->",
        "++",
        "<<=",
        "::",
        "...",
        "&&",
        "(",
        ")",
        "{",
        "}",
        ";",
        ",",
        "<",
        ">",
        "/",
        "*",
        "?",
        ":",
        "=",
        "!",
    ],
    *['"a\\"b"', "'\\''", 'L"w"', 'R"x(a)" )x"', "/* ; */", "// }\n", '"//"', "\n", "\t"],
]
CONDITIONS = st.recursive(
    st.sampled_from("ABC"),
    lambda inner: (
        inner.map("!({})".format)
        | st.builds("({}) {} ({})".format, inner, st.sampled_from(["&&", "||"]), inner)
        | st.builds("({}) {} 0".format, inner, st.sampled_from(["==", "!="]))
    ),
    max_leaves=6,
)
ASSIGNMENTS = [dict(zip("ABC", row, strict=True)) for row in product([False, True], repeat=3)]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_tokens_are_those_of_libclang(pieces):
    text = " ".join(pieces) + "\n"
    unit = Index.create().parse("a.cpp", ["-std=c++17"], [("a.cpp", text)])
    extent = unit.get_extent("a.cpp", (0, len(text)))
    theirs = [
        (token.spelling, token.extent.start.offset) for token in unit.get_tokens(extent=extent)
    ]
    assert [(token.text, token.offset) for token in tokenize(text)] == theirs


def test_a_directive_runs_over_continuations_and_comments():
    text = "a\n  # define X \\\n 1 /* two\n lines */ + '\"'\n#endif\nb # c"
    kinds = [token.kind for token in tokenize(text)]
    assert kinds == ["name", "directive", "directive", "name", "punct", "name"]


@pytest.mark.parametrize(
    "source",
    [
        "/* a */#define X 1\nX\n /* b\n */ /* c */ # undef X\nX",
        "#define A(x) x + x\nA(A(1))",
        "#define P(a, b) a##b##_t\n#define N 3\nP(x, N) P(, y) P(z, )",
        "#define S(x) #x\n#define T(x) S(x)\n#define V 7\nS(V) T(V)",
        "#define L(f, ...) log(f, ##__VA_ARGS__)\nL(a) L(a, b, (c, d))",
        "#define ROWS(row) row(a, 1) row(b, 2)\n#define R(n, v) n = v,\nROWS(R)",
        "#define SELF SELF + 1\n#define F(x) F(x)\nSELF F(F(2)) F",
        "#define ALIAS G\n#define G(x) [x]\nALIAS(4)",
        "#define X 1\nX\n#undef X\nX\n#define X 2\nX",
    ],
)
def test_macros_expand_as_in_a_c_preprocessor(source):
    done = subprocess.run(["cc", "-E", "-P", "-"], input=source, capture_output=True, text=True)
    tokens = [token for token in tokenize(source) if token.kind != "comment"]
    ours = expand(tokens, [], {token.text for token in code_tokens(source)})
    assert [token.text for token in ours if token.kind != "directive"] == [
        token.text for token in code_tokens(done.stdout)
    ]


def test_macros_that_explode_are_refused():
    lines = [f"#define M{level} M{level + 1} M{level + 1}" for level in range(40)]
    with pytest.raises(InputError, match="expand to over"):
        expand(tokenize("\n".join([*lines, "M0"])), [], {f"M{level}" for level in range(40)})


def test_nested_macros_count_once_towards_the_limit():
    lines = [f"#define M{level} M{level + 1}" for level in range(9)]
    source = "\n".join([*lines, "#define M9 " + "x " * 1000, "M0 " * 100])
    expanded = expand(tokenize(source), [], {f"M{level}" for level in range(10)})
    assert sum(token.text == "x" for token in expanded) == 100_000


@given(CONDITIONS)
def test_a_condition_evaluates_as_in_python_and_implies_only_what_is_so(text):
    condition = parse_condition(code_tokens(text))
    python = text.replace("&&", "and").replace("||", "or").replace("!(", "not (")
    for known in ASSIGNMENTS:
        value = bool(eval(python, dict(known)))
        assert evaluate(condition, known) == value
        assert implied(condition, value).items() <= known.items()


@given(
    st.lists(st.tuples(st.sampled_from("ABC"), st.sampled_from(["", "!"])), min_size=1, max_size=4)
)
def test_every_reachable_branch_is_compiled_in_some_configuration(tmp_path_factory, nest):
    opening = [f"#if {sign}{name}\nthen{depth}" for depth, (name, sign) in enumerate(nest)]
    closing = [f"#else\nelse{depth}\n#endif" for depth in reversed(range(len(nest)))]
    path = tmp_path_factory.mktemp("branches") / "a.c"
    path.write_text("\n".join(opening + closing))
    segments = segments_of(Workspace(), path)

    def seen(choices):
        return {token.text for known in choices for token in compiled(segments, known)}

    assert seen(covering((segment.condition for segment in segments), {})) == seen(ASSIGNMENTS)


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["N == 1", "N == 2", "N > 1", "N < 1", "N", "defined N", "!defined N"]),
        min_size=1,
        max_size=5,
    )
)
def test_each_configuration_is_one_that_a_real_preprocessor_can_make(tmp_path_factory, tests):
    path = tmp_path_factory.mktemp("values") / "a.c"
    path.write_text("".join(f"#if {test}\nline{n}\n#endif\n" for n, test in enumerate(tests)))
    segments = segments_of(Workspace(), path)
    real = [
        subprocess.check_output(["cc", "-E", "-P", option, path], text=True).split()
        for option in ("-UN", "-DN=0", "-DN=1", "-DN=2", "-DN=3")
    ]
    ours = [
        [token.text for token in compiled(segments, choice)]
        for choice in configurations(segments, lambda _: True, {})
    ]
    assert all(lines in real for lines in ours)
    assert len({line for lines in ours for line in lines}) == len(tests)
