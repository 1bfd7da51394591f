"""Conformance as one page that needs no other file. Only its search and buttons need scripts."""

from hashlib import blake2b

from jinja2 import Environment, PackageLoader, StrictUndefined

from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.reproducer.files import program_name, reproducer_parts
from ompt_lint.execute.reproducer.folder import slug
from ompt_lint.report.conform import summary, tables
from ompt_lint.report.conform.timeline import timeline


def render(conformance: Conformance) -> str:
    environment = Environment(
        loader=PackageLoader(str(__package__), "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Many reproducers have the same tool, which the page holds once.
    sources: dict[str, str] = {}

    def shared(text: str) -> str:
        name = f"source-{blake2b(text.encode(), digest_size=5).hexdigest()}"
        sources[name] = text
        return name

    return environment.get_template("page.html").render(
        conformance=conformance,
        tables=tables,
        summary=summary,
        labels=tables.labels(conformance.runtimes),
        breaches=summary.breaches(conformance),
        timeline=timeline,
        reproducer=reproducer_parts,
        program_name=program_name,
        anchor=anchor,
        shared=shared,
        sources=sources,
    )


def anchor(kind: str, *names: str) -> str:
    """Made of names alone, so that a link still holds when the page is written again."""
    plain = all(
        name.replace("/", "").replace("-", "").replace(".", "").replace("_", "").isalnum()
        for name in names
    )
    # A user's scenarios may differ only in characters that an anchor cannot have.
    digest = [] if plain else [blake2b(repr(names).encode(), digest_size=4).hexdigest()]
    return "--".join([kind, *(slug(name.replace("/", ".")) for name in names), *digest])
