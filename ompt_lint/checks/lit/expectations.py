"""Expectations that name something the test can never print."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import chain, product
from pathlib import Path

from ompt_lint.checks.lit.context import LitContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.typos import mistyped
from ompt_lint.errors import did_you_mean
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.lit import Directive, words_in
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.data import builtin

# Looking for the name that was meant costs far more than finding the wrong one.
_MAX_HINTS = 10
_FORMATTED_NAME = re.compile(r"(?:\w|%s)+")


@check("lit/expectations-can-match")
def expectations_can_match(context: LitContext) -> Hits:
    interface, suite, printers = context.interface, context.suite, _printers(context)
    printed = [context.workspace.memo(_printable, path) for path in printers]
    sees_printer = suite.event_printer not in context.included_names or any(
        path.name == suite.event_printer for path in printers
    )
    known: list[Collection[str]] = [*printed, interface.names, interface.entry_points]
    hints: dict[str, str] = {}
    for directive in context.expectations:
        for word in words_in(directive.text, r"\bompt_\w+"):
            is_event = word.text.startswith(suite.printed_event_prefix)
            if is_event and not sees_printer:
                # The missing header may be newer than the one we know, so only a typo is certain.
                usual = _usual_events(suite.printed_event_prefix)
                if not mistyped(word.text, usual):
                    continue
                known += [] if usual in known else [usual]
            if any(word.text in names for names in known) or _may_be_cut(word, directive, known):
                continue
            effect = "never fail" if directive.keyword.text.endswith("-NOT") else "never match"
            if word.text not in hints and len(hints) < _MAX_HINTS:
                hints[word.text] = did_you_mean(word.text, _one_word_away(word.text, known))
            yield context.hit(word, effect=effect, hint=hints.get(word.text, ""))


def _usual_events(prefix: str) -> list[str]:
    events = builtin("profiles/callback-h.yaml")["events"]
    return [prefix + name for event in events for name in event["names"]]


def _may_be_cut(word: Token, directive: Directive, known: list[Collection[str]]) -> bool:
    """FileCheck matches substrings, so a name that nothing closes can be the start of one."""
    rest = directive.text.text[word.end - directive.text.offset :]
    is_open = not rest.strip() or rest.startswith(("{{", "[["))
    return is_open and any(f"\n{word.text}" in "\n" + "\n".join(names) for names in known)


def _one_word_away(name: str, known: list[Collection[str]]) -> list[str]:
    words = _words_of(name)
    return [other for other in chain(*known) if len(words ^ _words_of(other)) <= 2]


@lru_cache(maxsize=1 << 14)
def _words_of(name: str) -> frozenset[str]:
    return frozenset(name.split("_"))


def _printers(context: LitContext) -> list[Path]:
    """The test's own sources, and the event printer from the suite's include path."""
    paths = list(context.closure.paths)
    name = context.suite.event_printer
    if name in context.included_names and all(path.name != name for path in paths):
        folders = (config.path.parent / context.suite.feature for config in context.configs)
        paths += [folder / name for folder in folders if context.workspace.find(folder / name)]
    return paths


def _printable(workspace: Workspace, path: Path) -> set[str]:
    """The ompt_ names in a file's strings, with %s standing for any of its one-word strings.

    Those in its code count too, since a macro may turn them into strings.
    """
    file = workspace.read(path)
    code = file.code if "ompt_" in file.text else ""
    fillers = set(re.findall(r'"(\w+)"', code))
    formats = set(_FORMATTED_NAME.findall(code.replace("\\n", " ")))
    names = (
        each % parts
        for each in formats
        if each.count("%s") <= 2
        for parts in product(fillers, repeat=each.count("%s"))
    )
    return {name for name in names if name.startswith("ompt_")}
