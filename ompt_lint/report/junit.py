"""Findings as JUnit XML: a failed case for each, and a passed case for each clean file."""

import re
from collections import Counter
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ompt_lint.findings.finding import Outcome
from ompt_lint.findings.rules import Rule
from ompt_lint.report.text import describe, describe_unchecked

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render(outcome: Outcome, rules: Mapping[str, Rule]) -> str:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="ompt-lint")

    used: Counter[str] = Counter()

    def case(path: str, what: str) -> Element:
        """Viewers merge cases of one name, some even across classes."""
        used[name := f"{what} in {path}"] += 1
        name += f" ({used[name]})" if used[name] > 1 else ""
        return SubElement(suite, "testcase", classname=path, name=name, file=path)

    for finding in outcome.findings:
        element = case(finding.path, f"{finding.rule} at {finding.line}:{finding.column}")
        if finding.severity == "note":
            detail = SubElement(element, "system-out")
        else:
            detail = SubElement(element, "failure", type=finding.severity, message=finding.message)
        detail.text = "\n".join(describe(finding))
    for entry in outcome.unchecked:
        error = SubElement(case(entry.path, "not checked"), "error", message=entry.cause)
        error.text = describe_unchecked(entry)
    reported = {element.get("file") for element in suite}
    for path in outcome.files:
        if path not in reported:
            case(path, "no findings")
    for attribute, pattern in (("tests", "*"), ("failures", "*/failure"), ("errors", "*/error")):
        for element in (root, suite):
            element.set(attribute, str(len(suite.findall(pattern))))
    return document(root)


def document(root: Element) -> str:
    """XML cannot hold most control characters, even escaped."""
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'
