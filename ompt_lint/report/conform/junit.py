"""Conformance for a CI system's test view. A known failure is a skipped test."""

from xml.etree.ElementTree import Element, SubElement

from ompt_lint.execute.conform import Conformance
from ompt_lint.report.conform.gate import news
from ompt_lint.report.conform.tables import message, verdict_word
from ompt_lint.report.junit import document
from ompt_lint.report.text import printable

_TAGS = {
    "fail": "failure",
    "worse": "failure",
    "error": "error",
    "unsupported": "skipped",
    "known": "skipped",
}
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render(conformance: Conformance) -> str:
    root = Element("testsuites", name="ompt-lint conform")
    for runtime in conformance.runtimes:
        title = printable(f"{runtime.name} with {conformance.compiler.name}")
        suite = SubElement(root, "testsuite", name=title)
        for result in (each for each in conformance.results if each.runtime == runtime):
            case = SubElement(
                suite, "testcase", classname=title, name=printable(result.scenario.name)
            )
            word = verdict_word(conformance, result)
            if word in _TAGS:
                lines = [message(result, failure) for failure in result.failures]
                lines = [
                    printable(line)
                    for line in (*news(conformance, result), *lines, result.reason)
                    if line
                ]
                SubElement(case, _TAGS[word], message=f"{word}: {lines[0]}").text = "\n".join(lines)
        suite.set("tests", str(len(suite)))
        for attribute, tag in _COUNTS.items():
            suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
    return document(root)
