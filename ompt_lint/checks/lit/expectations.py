"""Expectations that name something the test can never print."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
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
from ompt_lint.spec.interface import load_interface

# Looking for the name that was meant costs far more than finding the wrong one.
_MAX_HINTS = 10
_FORMATTED_NAME = re.compile(r"(?:\w++|%s)++")
_NAME = r"ompt_(?<!\wompt_)\w+"


@check("lit/expectations-can-match")
def expectations_can_match(context: LitContext) -> Hits:
    suite, printers = context.suite, _printers(context)
    words = [(each, word) for each in context.expectations for word in words_in(each.text, _NAME)]
    printed = [context.workspace.memo(_printable, path) for path in printers if words]
    sees_printer = suite.event_printer not in context.included_names or any(
        path.name == suite.event_printer for path in printers
    )
    known = [*printed, _specified(context.extensions)]
    hints: dict[str, str] = {}
    for directive, word in words:
        is_event = word.text.startswith(suite.printed_event_prefix)
        if is_event and not sees_printer:
            # The missing header may be newer than the one we know, so only a typo is certain.
            usual = _usual_events(suite.printed_event_prefix)
            if not mistyped(word.text, usual):
                continue
            known += [] if usual in known else [usual]
        if any(_is_among(word, directive, names) for names in known):
            continue
        effect = "never fail" if directive.keyword.text.endswith("-NOT") else "never match"
        if word.text not in hints and len(hints) < _MAX_HINTS:
            hints[word.text] = did_you_mean(word.text, _one_word_away(word.text, known))
        yield context.hit(word, effect=effect, hint=hints.get(word.text, ""))


def _usual_events(prefix: str) -> list[str]:
    events = builtin("profiles/callback-h.yaml")["events"]
    return sorted(prefix + name for event in events for name in event["names"])


@cache
def _specified(extensions: tuple[Path, ...]) -> list[str]:
    interface = load_interface(None, extensions)
    return sorted([*interface.names, *interface.entry_points])


def _is_among(word: Token, directive: Directive, names: Sequence[str]) -> bool:
    """FileCheck matches substrings, so a name that nothing closes can be the start of one."""
    index = bisect_left(names, word.text)
    if index == len(names) or not names[index].startswith(word.text):
        return False
    rest = directive.text.text[word.end - directive.text.offset :]
    return names[index] == word.text or not rest.strip() or rest.startswith(("{{", "[["))


def _one_word_away(name: str, known: list[list[str]]) -> set[str]:
    differences = set(name.split("_")).symmetric_difference
    return {other for other in chain(*known) if len(differences(other.split("_"))) <= 2}


def _printers(context: LitContext) -> list[Path]:
    """The test's own sources, and the event printer from the suite's include path."""
    paths = list(context.closure.paths)
    name = context.suite.event_printer
    if name in context.included_names and all(path.name != name for path in paths):
        folders = (config.path.parent / context.suite.feature for config in context.configs)
        paths += [folder / name for folder in folders if context.workspace.find(folder / name)]
    return paths


def _printable(workspace: Workspace, path: Path) -> list[str]:
    """The ompt_ names in a file's strings, with %s standing for any of its one-word strings.

    They are sorted. Those in its code count too, since a macro may turn them into strings.
    """
    file = workspace.read(path)
    code = file.code if "ompt_" in file.text else ""
    fillers = sorted(set(re.findall(r'"(\w+)"', code)))  # So that the names come nearly sorted.
    formats = set(_FORMATTED_NAME.findall(code.replace("\\n", " ")))
    names = [
        each % parts
        for each in formats
        if each.startswith(("ompt", "%s")) and each.count("%s") <= 2
        for parts in product(fillers, repeat=each.count("%s"))
    ]
    return sorted([name for name in names if name.startswith("ompt_")])
