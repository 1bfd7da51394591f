"""What a fuzzing campaign found, for a person at a terminal."""

from collections.abc import Iterator

from ompt_lint.fuzz.summary import Campaign
from ompt_lint.report.text import counted, printable


def progress(campaign: Campaign) -> str:
    rate = campaign.scenarios / max(campaign.elapsed, 1e-9)
    return (
        f"{counted(campaign.scenarios, 'scenario')} in {campaign.elapsed:.0f} s "
        f"({rate:.0f} a second), {counted(len(campaign.defects), 'defect')}"
    )


def render(campaign: Campaign) -> str:
    return "".join(printable(line) + "\n" for line in _lines(campaign))


def _lines(campaign: Campaign) -> Iterator[str]:
    for folder, defect in campaign.folders().items():
        group, seen = defect.group, counted(campaign.tally.sightings[defect.key], "run")
        yield f"{group.kind}: {group.requirement} in {group.construct} ({group.compiler}; {seen})"
        yield f"  {defect.message}"
        if defect.entry.deviation:
            yield f'  looks like {defect.id}: "{defect.entry.reason}"'
        if len(campaign.runtimes) > 1:
            but = f"; holds on {', '.join(defect.holds)}" if defect.holds else ""
            yield f"  breaks on {', '.join(defect.breaks)}{but}"
        yield from (
            f"  also {other.group.requirement} in {other.group.construct}"
            for other in campaign.also(defect)
        )
        yield f"  {campaign.folder / folder}{'' if defect.runs else ' (not shrunk)'}"
        yield ""
    for cause, name in campaign.errors.items():
        yield f"not judged: {cause}" + (f" ({campaign.folder / name})" if name else "")
    if campaign.known:
        known = counted(len(campaign.known), "known cause")
        yield f"{len(campaign.tally.known)} of {known} seen again"
    verdicts = ", ".join(
        f"{count} {verdict}" for verdict, count in sorted(campaign.verdicts.items())
    )
    stopped = "interrupted; " if campaign.interrupted else ""
    yield f"{stopped}seed {campaign.seed}: {progress(campaign)}; runs: {verdicts or 'none'}"
