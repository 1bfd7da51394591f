"""Conformance as one page that needs no other file. Only its search and buttons need scripts."""

import re
from collections.abc import Iterator
from hashlib import blake2b

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ompt_lint.blame.blamed import Blamed
from ompt_lint.execute.reproducer.folder import reproducers_for, slug
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.report.conform import causes, comparison, gate, reliability, tables
from ompt_lint.report.conform.timeline import timeline
from ompt_lint.triage.causes import Cause, Harm


def render(conformance: Blamed) -> str:
    environment = Environment(
        loader=PackageLoader(str(__package__), "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["coded"] = _coded
    labels, claimed = tables.labels(conformance.runtimes), set[str]()
    # Many reproducers have the same header, which the page holds once.
    shared: dict[str, str] = {}

    def shared_file(text: str) -> str:
        name = f"source-{blake2b(text.encode(), digest_size=5).hexdigest()}"
        shared[name] = text
        return name

    def other_anchors(cause: Cause) -> list[str]:
        """A failure or a requirement leads to the first cause that has it."""
        fresh = [name for name in dict.fromkeys(_anchors_within(cause)) if name not in claimed]
        claimed.update(fresh)
        return fresh

    return environment.get_template("page.html").render(
        conformance=conformance,
        labels=labels,
        Harm=Harm,
        causes=causes,
        comparison=comparison,
        gate=gate,
        reliability=reliability,
        tables=tables,
        timeline=timeline,
        reproducers_for=reproducers_for,
        anchor=anchor,
        cause_anchor=lambda runtime, cause: anchor("cause", labels[runtime], cause.id),
        other_anchors=other_anchors,
        search_words=lambda runtime, cause: " ".join(
            dict.fromkeys(_search_words(conformance, runtime, cause))
        ),
        shared_file=shared_file,
        shared=shared,
    )


def anchor(kind: str, *names: str) -> str:
    """Made of names alone, so that a link still holds when the page is written again."""
    plain = all(re.fullmatch(r"[\w./-]+", name) for name in names)
    # A user's scenarios may differ only in characters that an anchor cannot have.
    digest = [] if plain else [blake2b(ascii(names).encode(), digest_size=4).hexdigest()]
    return "--".join([kind, *(slug(name.replace("/", ".")) for name in names), *digest])


def _anchors_within(cause: Cause) -> Iterator[str]:
    for each in (each for each in cause.sightings if each.symptom.severity == "error"):
        yield anchor("requirement", each.symptom.signature.requirement)
        yield anchor("failure", each.setting.scenario, each.symptom.signature.requirement)


def _search_words(conformance: Blamed, runtime: Runtime, cause: Cause) -> Iterator[str]:
    yield from (
        tables.labels(conformance.runtimes)[runtime],
        cause.id,
        cause.title,
        *causes.facts(cause),
    )
    yield from (*cause.scenarios, *sorted(conformance.names_spoiled_by(cause)))
    yield from (str(each.spot) for each in conformance.suspects(runtime, cause))
    yield from (line for _, line in tables.problems(conformance, cause))
    for requirement in (each.symptom.first.requirement for each in cause.sightings):
        yield from (requirement.id, requirement.says, requirement.reference)
    if conformance.rulings:
        yield "new" if conformance.is_new_cause(runtime, cause) else "known"


def _coded(text: str) -> Markup:
    """Our titles put code between backticks."""
    return Markup(re.sub(r"`([^`]*)`", r"<code>\1</code>", str(escape(text))))
