"""The result of `exercise`. Text and JSON add to the general formats what only it has."""

import json
from collections.abc import Iterator
from itertools import groupby, zip_longest

from ompt_lint.exercise.campaign import Campaign
from ompt_lint.exercise.defect import Defect
from ompt_lint.exercise.search import Tally
from ompt_lint.report import formats, text

_EVENTS_SHOWN = 10
_FRAMES_SHOWN = 6


def render(campaign: Campaign, format_name: str) -> str:
    if format_name == "text":
        return "".join(text.printable(line) + "\n" for line in _text(campaign))
    rendered = formats.render(campaign.outcome(), format_name)
    return _with_details(rendered, campaign) if format_name == "json" else rendered


def progress(tally: Tally) -> str:
    scenarios = text.counted(tally.counts["scenarios"], "scenario")
    return f"{text.counted(tally.plays, 'play')} of {scenarios}"


def _text(campaign: Campaign) -> Iterator[str]:
    outcome = campaign.outcome()
    yield from _deviations(campaign)
    for finding, defect in zip_longest(outcome.findings, campaign.defects):
        yield from text.describe(finding)
        yield from (f"    {line}" for line in (_evidence(defect) if defect else ()))
        yield ""
    yield from map(text.describe_unchecked, outcome.unchecked)
    counts = campaign.tally.counts
    asides = [
        f"{counts[status]} {status}"
        for status in ("declined", "cut short", "illegal")
        if counts[status]
    ]
    asides += [f"{len(campaign.tally.known)} known findings"] * bool(campaign.tally.known)
    yield (
        f"{text.summary(outcome)}; {progress(campaign.tally)}"
        + (f" ({', '.join(asides)})" if asides else "")
        + f" in {campaign.elapsed:.0f} s, as OpenMP {', '.join(campaign.versions)}"
        + f", seed {campaign.seed}"
    )


def _deviations(campaign: Campaign) -> Iterator[str]:
    if not campaign.deviations:
        return
    yield "Known runtime deviations that touch this tool's callbacks (no fault of the tool):"
    ordered = sorted(campaign.deviations, key=lambda each: (-len(each.seen), each.versions))
    for versions, group in groupby(ordered, lambda each: each.versions):
        yield f"  {versions}:"
        yield from (f"    {each.title} ({each.id})" for each in group)
    yield ""


def _evidence(defect: Defect) -> Iterator[str]:
    events, stack = defect.events, defect.symptom.stack
    if events:
        shrunk = "" if defect.is_shrunk else ", not fully shrunk"
        yield f"= after {text.counted(len(events), 'event')}{shrunk}:"
        yield from ["    …"] * (len(events) > _EVENTS_SHOWN)
        yield from (f"    {event}" for event in events[-_EVENTS_SHOWN:])
    if stack:
        yield "= stack:"
        yield from (f"    {place}" for place in stack[:_FRAMES_SHOWN])
    if defect.folder:
        yield f"= replay: {defect.folder / 'run.sh'} [gdb]"


def _with_details(rendered: str, campaign: Campaign) -> str:
    document = json.loads(rendered)
    for finding, defect in zip(document["findings"], campaign.defects, strict=False):
        finding |= {
            "events": defect.events,
            "shrunk": defect.is_shrunk,
            "stack": list(map(str, defect.symptom.stack)),
            "spec": defect.play.version,
            "liberties": defect.play.taken,
            "provoked": defect.provoked,
            "replay": defect.folder and str(defect.folder),
        }
    document |= {
        "seed": campaign.seed,
        "specs": campaign.versions,
        "callbacks": campaign.registered,
        "counts": campaign.tally.counts,
        "deviations": [
            {"id": each.id, "title": each.title, "seen": each.seen, "callbacks": each.callbacks}
            for each in campaign.deviations
        ],
    }
    return json.dumps(document, indent=2) + "\n"
