"""Conformance as one page that needs no other file and no script."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.reproducer import reproducer_source
from ompt_lint.report.conform import tables
from ompt_lint.report.conform.timeline import timeline


def render(conformance: Conformance) -> str:
    environment = Environment(
        loader=PackageLoader(str(__package__), "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        conformance=conformance,
        tables=tables,
        labels=tables.labels(conformance.runtimes),
        matrix=tables.matrix(conformance),
        timeline=timeline,
        reproducer=reproducer_source,
    )
