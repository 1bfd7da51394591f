"""Tests that count on a delay to get work to several threads."""

import re
from collections.abc import Iterator

from ompt_lint.checks.lit.context import LitContext
from ompt_lint.checks.registry import Hits, Regex, check
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.preprocess.conditions import segments_of
from ompt_lint.source.c.preprocess.configurations import configurations, is_live
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.variants import variants

_THREAD = re.compile(r"\[\[(\w+)(?::[^\]]*\]?[^\]]*)?\]\]:")


@check("lit/delay-spreads-work")
def delay_spreads_work(context: LitContext, constructs: Regex, work_events: Regex) -> Hits:
    """`constructs` hand out work as threads ask; `work_events` show that a thread got some."""
    threads = {
        match[1]
        for directive in context.expectations
        if not directive.keyword.text.endswith("-NOT")
        and re.search(work_events, directive.text.text)
        and (match := _THREAD.search(directive.text.text))
    }
    if len(threads) < 2:
        return
    segments = context.workspace.memo(segments_of, context.path)
    found = variants(segments, configurations(segments, is_live, {}))
    flows = [Flow(function) for variant in found for function in variant.functions]
    for pragma, work in (each for flow in flows for each in _governed(flow.body.steps, constructs)):
        tokens = [token for step in work for token in step.tokens]
        called = {token.text for token in tokens}
        tokens += [t for flow in flows if flow.name in called for t in flow.function.body or ()]
        delays = [token for token in tokens if token.text in context.suite.delays]
        if delays and not any(token.text in context.suite.waits for token in tokens):
            construct = " ".join(pragma.tokens[0].text.split()[2:])
            yield context.hit(delays[0], construct=construct, count=len(threads))


def _governed(steps: list[Step], constructs: str) -> Iterator[tuple[Step, list[Step]]]:
    """Each matching pragma, with the steps of the loop that follows it."""
    for step in steps:
        if step.kind == "pragma" and re.search(constructs, step.tokens[0].text):
            depth = len(step.route)
            inside = (later for later in steps[step.number + 1 :] if len(later.route) > depth)
            if first := next(inside, None):
                loop = first.route[depth]
                yield step, [later for later in steps if later.route[depth : depth + 1] == (loop,)]
