"""Repeated blocks and statement macros."""

import re
from typing import Annotated

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.review.context import ReviewContext
from ompt_lint.findings.finding import Fix
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.patterns import matches
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.c.tokens import Token, closing_index, code_tokens
from ompt_lint.source.c.tree import Tree, text_of

_STATEMENTS = ("expression", "if", "for", "while", "do", "return", "switch", "compound", "goto")


@check("review/repeated-block")
def repeated_block(
    context: ReviewContext, guard: str, call: str, tokens: Annotated[int, ("minimum", 2)]
) -> Hits:
    """`if` blocks of at least `tokens` tokens that test `guard`, use `call` and are the same."""
    code = context.code if guard in context.file.text else []
    found = (m for end in ("...;", "{ ... }") for m in matches(f"if ($...TEST) {end}", code))
    blocks = {each.start: each.tokens for each in found if guard in each.text("TEST").split()}
    copies: dict[str, list[Token]] = {}
    for _, block in sorted(blocks.items()):
        if len(block) >= tokens and any(token.text == call for token in block):
            copies.setdefault(spelling(block), []).append(block[0])
    reported_to = 0
    for _, block in sorted(blocks.items()):
        others = [each for each in copies.get(spelling(block), ()) if each is not block[0]]
        if others and block[0].offset >= reported_to:
            reported_to = block[-1].end
            line, _ = context.file.position(others[0].offset)
            yield context.hit(block[0], copies=len(others) + 1, other=line)


@check("review/unwrapped-macro")
def unwrapped_macro(context: ReviewContext) -> Hits:
    is_code = context.is_covered and context.file.language in C_FAMILY
    for macro in filter(None, map(Macro.defined_by, context.everything if is_code else ())):
        if (count := _statement_count(macro)) > 1:
            yield context.hit(
                macro.name_token, fix=_wrapping(context, macro), macro=macro.name, count=count
            )


def _statement_count(macro: Macro) -> int:
    """0 for a macro that is not plain statements, such as one that declares names for its user."""
    if not any(token.text == ";" for token in macro.body):
        return 0
    spelt = re.sub(r"# \w+", '""', spelling(macro.body).replace(" ## ", ""))
    root = Tree(code_tokens(f"void f() {{ {spelt}; }}")).root
    if root.has_error:
        return 0
    body = root.named_children[0].children[-1]
    statements = [node for node in body.named_children if text_of(node) != ";"]
    if len(statements) == 1 and statements[0].type == "compound_statement":
        return statements[0].named_child_count
    if any(node.type.removesuffix("_statement") not in _STATEMENTS for node in statements):
        return 0
    callees = [text_of(node).partition(" (")[0] for node in statements]
    may_declare = all(re.fullmatch(r"[A-Z_\d]+", name) or name in macro.params for name in callees)
    return 0 if may_declare else len(statements)


def _wrapping(context: ReviewContext, macro: Macro) -> Fix | None:
    """Only where every use is in sight and is a whole statement, so that nothing changes."""
    file, body = context.file, macro.body
    if file.language == "header" or any(token.text in ("break", "continue") for token in body):
        return None
    tokens = context.code
    uses = [at for at, token in enumerate(tokens[:-1]) if token.text == macro.name]
    if len(re.findall(rf"\b{macro.name}\b", file.text)) != len(uses) + 1:
        return None
    for at in uses:
        is_called = macro.function_like and tokens[at + 1].text == "("
        end = (closing_index(tokens, at + 1) or at) if is_called else at
        if tokens[at - 1].text not in (";", "{", "}") or spelling(tokens[end + 1 : end + 2]) != ";":
            return None
    is_block = body[0].text == "{" and closing_index(body, 0) == len(body) - 1
    ending = "" if is_block else " }" if body[-1].text == ";" else "; }"
    edits = (
        file.edit(body[0].offset, body[0].offset, "do " if is_block else "do { "),
        file.edit(body[-1].end, body[-1].end, f"{ending} while (0)"),
    )
    return Fix("wrap it in do { } while (0)", edits)
