"""Writes the results of `conform`: a module per format."""

from importlib import import_module

from ompt_lint.blame.blamed import blamed
from ompt_lint.execute.conform import Conformance


def render(conformance: Conformance, format_name: str) -> str:
    writer = import_module(f"{__package__}.{format_name.replace('-', '_')}")
    return str(writer.render(blamed(conformance)))
