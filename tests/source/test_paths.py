"""Which marked calls can follow one another. `a()` and `b()` are marks; `?` is none before."""

import pytest

from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.functions import top_level
from ompt_lint.source.c.paths import Mark, Paths
from ompt_lint.source.c.tokens import code_tokens


def successions(body):
    [function] = top_level(code_tokens(f"void f(int x, int y) {{ {body} }}"))
    flow = Flow(function)
    marks = [
        Mark(token.text, token, step.number, is_scoped=token.text == "s")
        for step in flow.body.steps
        for token in step.tokens
        if token.text in ("a", "b", "s")
    ]
    pairs = Paths(flow, lambda atom: atom if atom == "free" else None).successions(marks, {})
    short = {"idle": "?", "exit": "."}
    return {short.get(one.kind, one.kind) + short.get(two.kind, two.kind) for one, two in pairs}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a(); b();", "?a ab b."),
        ("a(); if (x) return; b();", "?a a. ab b."),
        ("a(); if (x) abort(); b();", "?a ab b."),
        ("a(); if (x) { KMP_ASSERT(0); return; } b();", "?a ab b."),
        ("a(); if (x) goto end; g(); end: b();", "?a ab b."),
        ("a(); if (x) goto end; b(); end: g();", "?a ab a. b."),
        ("a(); while (g()) b();", "?a ab bb b."),
        ("a(); while (g()) { b(); break; }", "?a ab b."),
        ("for (;;) { a(); if (g()) continue; b(); }", "?a aa ab ba"),
        ("do { a(); } while (0); b();", "?a ab b."),
        ("do { a(); } while (g()); b();", "?a aa ab b."),
        ("a(); switch (x) { case 1: b(); break; default: return; }", "?a ab a. b."),
        ("switch (x) { case 1: a(); default: b(); }", "?a ?b ab b."),
        ("{ s(); } a();", "?s ?a a."),
        ("s(); { s(); } a();", "?s ss sa a."),
        ("a(); auto end = [] { b(); };", ""),
    ],
)
def test_control_flow(body, expected):
    assert successions(body) == set(expected.split())


@pytest.mark.parametrize(
    ("body", "can_leave_after_a"),
    [
        ("if (x) a(); if (!x) return; b();", False),
        ("if (x && y) a(); if (!y) return; b();", False),
        ("if (x == ONE) a(); if (x == TWO) return; b();", False),
        ("if (x) { a(); y = 1; } if (!y) return; b();", False),
        ("if (x) a(); x = g(); if (!x) return; b();", True),
        ("if (x || y) a(); if (!y) return; b();", True),
        ("a(); if (g()) b();", False),
        ("a(); if (free) b();", True),
        ("if (free) a(); if (free) b();", False),
    ],
)
def test_a_path_needs_tests_that_agree(body, can_leave_after_a):
    assert ("a." in successions(body)) == can_leave_after_a
