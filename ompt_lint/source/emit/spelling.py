"""Recognises a profile's expressions for a callback and for its flag."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ompt_lint.source.c.logic import Condition, conjunction
from ompt_lint.source.c.tokens import Token, code_tokens
from ompt_lint.spec.runtimes import RuntimeProfile

HAS_TOOL = "<tool>"
_EVENT = r"(ompt_callback_\w+)"


class Mention(NamedTuple):
    """`tokens[start:end]` names `event`; the event's token has no prefix or suffix."""

    event: Token
    start: int
    end: int


@cache
def _template(text: str) -> tuple[list[str], int, re.Pattern[str]]:
    parts = [token.text for token in code_tokens(text)]
    slot = next(index for index, part in enumerate(parts) if "EVENT" in part)
    return parts, slot, re.compile(re.escape(parts[slot]).replace("EVENT", _EVENT))


def mentions(tokens: Sequence[Token], templates: Sequence[str]) -> Iterator[Mention]:
    for index, token in enumerate(tokens):
        if "ompt_callback_" not in token.text:
            continue
        for parts, slot, pattern in map(_template, templates):
            start = index - slot
            texts = [part.text for part in tokens[max(start, 0) : start + len(parts)]]
            match = pattern.fullmatch(token.text)
            if match and texts == [*parts[:slot], token.text, *parts[slot + 1 :]]:
                yield Mention(replace(token, text=match[1]), start, start + len(parts))
                break


def hint(templates: Sequence[str]) -> re.Pattern[str]:
    """Matches any text in which a template might occur, even one put together with ##."""
    firsts = (parts[0].rpartition("EVENT")[2] for parts, _, _ in map(_template, templates))
    return re.compile("|".join(re.escape(first or "ompt_callback_") for first in firsts))


@cache
def tool_test(profile: RuntimeProfile, atom: str) -> Condition | None:
    """For a test whether there is a tool, HAS_TOOL; for one of a callback, that and its event."""
    if atom.replace(" ", "") == profile.has_tool:
        return HAS_TOOL
    tokens = code_tokens(atom) if "ompt_callback_" in atom else []
    for mention in mentions(tokens, [*profile.flags, *profile.callbacks]):
        if (mention.start, mention.end) == (0, len(tokens)):
            return conjunction(HAS_TOOL, mention.event.text)
    return None
