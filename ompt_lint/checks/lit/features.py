"""The features that decide whether a test runs."""

import re
from contextlib import suppress
from functools import partial

from ompt_lint.checks.lit.context import LitContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.errors import did_you_mean
from ompt_lint.findings.finding import Fix
from ompt_lint.source.c.logic import implied, parse_condition
from ompt_lint.source.c.tokens import code_tokens
from ompt_lint.source.lit import FEATURE_KEYWORDS, words_in

_PROBED = re.compile(r'__has_include\s*\(\s*[<"]([^>"]+)')
_FEATURE = r"(?:[\w.=+-]|\{\{.*?\}\})+"


@check("lit/requires-ompt")
def requires_ompt(context: LitContext) -> Hits:
    feature, test, file = context.suite.feature, context.test, context.file
    if not context.is_runnable or feature not in context.features:
        return
    needed = context.included_names - set(_PROBED.findall(file.text))
    header = next((name for name in context.suite.ompt_headers if name in needed), None)
    conditions = [
        implied(parse_condition(code_tokens(part)), directive.keyword.text == "REQUIRES")
        for directive in test.named("REQUIRES", "UNSUPPORTED")
        for part in re.sub(_FEATURE, partial(_as_name, feature), directive.text.text).split(",")
    ]
    if header and not any(condition.get(feature) for condition in conditions):
        first, last = test.named("RUN")[0], test.named("RUN")[-1]
        line, column = file.position(last.keyword.offset)
        lead = file.lines[line - 1][: column - 1]
        edit = file.edit(last.text.end, last.text.end, f"\n{lead}REQUIRES: {feature}")
        fix = Fix(f"add REQUIRES: {feature}", (edit,)) if lead.strip() == "//" else None
        yield context.hit(first.keyword, fix=fix, header=header, expected=f"REQUIRES: {feature}")


def _as_name(feature: str, word: re.Match[str]) -> str:
    """The feature itself for a word such as `{{omp.}}` that matches it, else some other name."""
    parts = re.split(r"\{\{(.*?)\}\}", word[0])
    pattern = "".join(f"(?:{p})" if i % 2 else re.escape(p) for i, p in enumerate(parts))
    with suppress(re.error):
        if re.fullmatch(pattern, feature):
            return feature
    return "other_" + re.sub(r"\W", "_", word[0])


@check("lit/features-exist")
def features_exist(context: LitContext) -> Hits:
    for directive in context.test.named(*FEATURE_KEYWORDS):
        for word in words_in(directive.text, _FEATURE):
            is_known = word.text in context.features or "{{" in word.text
            if not is_known and not re.fullmatch(context.suite.computed_features, word.text):
                hint = did_you_mean(word.text, context.features)
                yield context.hit(word, keyword=directive.keyword, feature=word, hint=hint)
