"""Assertions, repeated blocks and statement macros."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.checks.registry import STRING_LIST, Subject, check
from ompt_lint.checks.review.facts import code
from ompt_lint.findings.finding import Fix
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.c.tokens import Token, closing_index, code_tokens
from ompt_lint.source.c.tree import parse, text_of

_COUNT = {"type": "integer", "minimum": 2}
_STATEMENTS = ("expression", "if", "for", "while", "do", "return", "switch", "compound", "goto")


@check("review/call-without-text", callees=STRING_LIST)
def call_without_text(subject: Subject, callees: list[str]) -> Iterator[Hit]:
    tokens = subject.facts(code).tokens
    for index, token in enumerate(tokens[1:-1], 1):
        is_call = token.text in callees and tokens[index + 1].text == "("
        if is_call and tokens[index - 1].text in (";", "{", "}", ")", ":", "else"):
            inside = tokens[index + 2 : closing_index(tokens, index + 1)]
            if not any(each.text.endswith('"') for each in inside):
                yield subject.hit(token, callee=token.text)


@check("review/repeated-block", guard={"type": "string"}, call={"type": "string"}, tokens=_COUNT)
def repeated_block(subject: Subject, guard: str, call: str, tokens: int) -> Iterator[Hit]:
    """`if` blocks of at least `tokens` tokens that test `guard`, use `call` and are the same."""
    written = subject.facts(code).tokens
    copies: dict[tuple[str, ...], list[tuple[int, int]]] = {}
    for start, end in _guarded_blocks(written, guard):
        texts = tuple(token.text for token in written[start:end])
        if call in texts and len(texts) >= tokens:
            copies.setdefault(texts, []).append((start, end))
    reported_to = 0
    for (start, end), spans in sorted((one, all_) for all_ in copies.values() for one in all_):
        if len(spans) > 1 and start >= reported_to:
            reported_to = end
            other = next(written[at] for at, _ in spans if at != start)
            line = subject.file.position(other.offset)[0]
            yield subject.hit(written[start], copies=len(spans), other=line)


def _guarded_blocks(tokens: Sequence[Token], guard: str) -> Iterator[tuple[int, int]]:
    for start, token in enumerate(tokens[:-2]):
        if token.text == "if" and tokens[start + 1].text == "(":
            close = closing_index(tokens, start + 1) or start
            if close + 1 < len(tokens) and any(t.text == guard for t in tokens[start:close]):
                ends = (at for at in range(close, len(tokens)) if tokens[at].text == ";")
                is_block = tokens[close + 1].text == "{"
                if end := closing_index(tokens, close + 1) if is_block else next(ends, None):
                    yield start, end + 1


@check("review/unwrapped-macro")
def unwrapped_macro(subject: Subject) -> Iterator[Hit]:
    directives = (token for token in subject.facts(code).everything if token.kind == "directive")
    for macro in filter(None, map(Macro.defined_by, directives)):
        if (count := _statement_count(macro)) > 1:
            hit = subject.hit(macro.name_token, macro=macro.name, count=count)
            yield Hit(hit.line, hit.column, hit.values, hit.length, _wrapping(subject, macro))


def _statement_count(macro: Macro) -> int:
    """0 for a macro that is not plain statements, such as one that declares names for its user."""
    if not any(token.text == ";" for token in macro.body):
        return 0
    spelt = " ".join(token.text for token in macro.body)
    spelt = re.sub(r"# \w+", '""', spelt.replace(" ## ", ""))
    root = parse(code_tokens(f"void f() {{ {spelt}; }}"))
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


def _wrapping(subject: Subject, macro: Macro) -> Fix | None:
    """Only where every use is in sight and is a whole statement, so that nothing changes."""
    file, body = subject.file, macro.body
    if file.language == "header" or any(token.text in ("break", "continue") for token in body):
        return None
    tokens = subject.facts(code).tokens
    uses = [at for at, token in enumerate(tokens[:-1]) if token.text == macro.name]
    if len(re.findall(rf"\b{macro.name}\b", file.text)) != len(uses) + 1:
        return None
    for at in uses:
        is_called = macro.function_like and tokens[at + 1].text == "("
        end = (closing_index(tokens, at + 1) or at) if is_called else at
        after = [token.text for token in tokens[end + 1 : end + 2]]
        if tokens[at - 1].text not in (";", "{", "}") or after != [";"]:
            return None
    is_block = body[0].text == "{" and closing_index(body, 0) == len(body) - 1
    ending = "" if is_block else " }" if body[-1].text == ";" else "; }"
    edits = (
        file.edit(body[0].offset, body[0].offset, "do " if is_block else "do { "),
        file.edit(body[-1].end, body[-1].end, f"{ending} while (0)"),
    )
    return Fix("wrap it in do { } while (0)", edits)
