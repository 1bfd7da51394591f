"""The parser and the evaluator of expressions."""

import subprocess
from random import Random

import pytest

from ompt_lint.source.c.evaluator import UNKNOWN, Expr, value_of
from ompt_lint.source.c.expressions import is_expression, outermost
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.tokens import code_tokens
from ompt_lint.source.loops.fortran_values import fortran_tokens

OPERATORS = ["+", "-", "*", "/", "%", "<", "<=", ">", "==", "!=", "&", "^", "|", "&&", "||"]


def unknown(name):
    return Expr(UNKNOWN, name)


def random_expression(random, depth):
    if depth == 0:
        return str(random.randrange(1, 10))
    form = random.choice(
        ["{} ? {} : {}", "({})", "- {}", "!{}", "~{}", f"{{}} {random.choice(OPERATORS)} {{}}"]
    )
    return form.format(*(random_expression(random, depth - 1) for _ in range(3)))


def test_values_are_those_of_a_c_preprocessor():
    texts = [random_expression(Random(seed), 4) for seed in range(400)]
    values = {text: value_of(code_tokens(text), unknown).value for text in texts}
    known = {text: value for text, value in values.items() if value is not None}
    assert len(known) > 380  # The rest divide by zero.
    tests = (f"#if ({text}) != {value}\n{text}\n#endif\n" for text, value in known.items())
    wrong = subprocess.check_output(["cc", "-E", "-P", "-"], input="".join(tests), text=True)
    assert wrong.strip() == ""


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("(n) - 1", ["-", "( n )", "1"]),
        ("(long) - 1", ["cast", "long", "- 1"]),
        ("f<a, b>(c, d)", ["(", "f < a , b >", "c", "d"]),
        ("i < (a > (b) ? a : b)", ["<", "i", "( a > ( b ) ? a : b )"]),
        ("i < n >> (k)", ["<", "i", "n >> ( k )"]),
        ("!a == b", ["==", "! a", "b"]),
        ("a || b && c || d", ["||", "a", "b && c", "d"]),
        ("p = a ? b : c", ["=", "p", "a ? b : c"]),
        ("sizeof *p", ["sizeof", "* p"]),
        ("i++ + 1", ["+", "i ++", "1"]),
        ("a->b.c", [".", "a -> b", "c"]),
    ],
)
def test_the_outermost_operator(text, parts):
    operator, operands = outermost(code_tokens(text))
    assert [operator, *map(spelling, operands)] == parts


@pytest.mark.parametrize("text", ["", "4 +", "/ 2", "4 4", "a b", "for", "()", "2 * (3 -)"])
def test_what_is_no_expression(text):
    assert not is_expression(code_tokens(text))


@pytest.mark.parametrize("text", ["T::size", "unsigned(4)", "sizeof(long int)", "T{4}", "-(int)x"])
def test_what_may_be_an_expression(text):
    assert is_expression(code_tokens(text))


@pytest.mark.parametrize("operator", ["+", "<"])
def test_a_vast_chain_is_one_unknown_operand(operator):
    assert value_of(code_tokens(operator.join("n" * 5000)), unknown).op == UNKNOWN


def test_a_character_is_not_its_digit():
    assert value_of(code_tokens("'9'"), unknown).value is None


@pytest.mark.parametrize(
    ("text", "value"), [("-2**2", -4), ("2**3**2", 512), ("010_8", 10), ("max(1, mod(7, 4), 2)", 3)]
)
def test_fortran_values(text, value):
    assert value_of(fortran_tokens(text), unknown, "fortran").value == value


def test_components_and_keywords_are_not_variables():
    value = value_of(fortran_tokens("2 * grid % i + size(a, dim=1)"), unknown, "fortran")
    assert value.names == {"grid%i", "size", "a"}
