"""Comments of the form `ompt-lint: ignore[ID, ...]` and `ompt-lint: ignore-file[ID, ...]`."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ompt_lint.checks.registry import Subject
from ompt_lint.errors import did_you_mean
from ompt_lint.findings.finding import Finding
from ompt_lint.findings.rules import Hit, Rule
from ompt_lint.source.c.tokens import Token, tokenize
from ompt_lint.source.file import SUPPRESSION_MARK, SourceFile

_COMMENT = re.compile(
    rf"(?://+|/\*+|!+|^[ \t]*\*|^[cC](?=\s))[ \t]*({SUPPRESSION_MARK})(.*)", re.MULTILINE
)
_WELL_FORMED = re.compile(r"\s*ignore(-file)?\s*\[([^\]]*\w[^\]]*)\]")
_CODE = re.compile(r"/\*.*?\*/|//.*")
_OPENMP = re.compile(r'#\s*pragma\s+omp\b|_Pragma\s*\(\s*"omp|[!c*]\$omp', re.IGNORECASE)
_LOOP_HEAD = re.compile(r"for\b.*[){]|\{|(?i:(\w+\s*:\s*)?do\s*[\w\s,]+=.*)")
_TEST_DIRECTIVE = re.compile(r"[/*\s]*[A-Z][A-Z\d_-]*:")
_MAX_STATEMENT_LINES = 12


class Suppression(NamedTuple):
    """`lines` is None for the whole file."""

    rule: Token
    lines: range | None

    def covers(self, finding: Finding) -> bool:
        return finding.rule == self.rule.text and (self.lines is None or finding.line in self.lines)


def apply_suppressions(
    subject: Subject,
    findings: Collection[Finding],
    rules: Sequence[Rule],
    known_ids: Collection[str],
) -> list[Finding]:
    """The findings that no comment covers, and those about the comments themselves."""
    file = subject.file
    parsed = list(_parse(file))
    suppressions = [item for item in parsed if isinstance(item, Suppression)]
    # Only a rule that ran to the end can show that a comment is not needed.
    ran = set() if subject.unchecked else {rule.id for rule in rules}
    hits: dict[str, list[Hit]] = {"suppression/invalid": [], "suppression/unused": []}
    for item in parsed:
        if isinstance(item, Token):
            cause = f"write '{SUPPRESSION_MARK} ignore[family/rule-name]'"
            hits["suppression/invalid"].append(subject.hit(item, cause=cause))
        elif (name := item.rule.text) not in known_ids:
            cause = f"there is no rule '{name}'{did_you_mean(name, known_ids)}"
            hits["suppression/invalid"].append(subject.hit(item.rule, cause=cause))
        elif name in ran and name not in hits and not any(map(item.covers, findings)):
            hits["suppression/unused"].append(subject.hit(item.rule, rule=name))
    about_comments = [
        rule.finding(str(file.path), hit, file.lines[hit.line - 1])
        for rule in rules
        for hit in hits.get(rule.check, ())
    ]
    return [
        finding
        for finding in (*findings, *about_comments)
        if not any(suppression.covers(finding) for suppression in suppressions)
    ]


def _parse(file: SourceFile) -> Iterator[Suppression | Token]:
    """A bare token marks a comment that is malformed."""
    is_fortran = (file.language or "").startswith("fortran")
    strings = [] if is_fortran else [t for t in tokenize(file.text) if t.kind == "string"]
    for comment in _COMMENT.finditer(file.text):
        if any(string.offset < comment.start() < string.end for string in strings):
            continue
        form = _WELL_FORMED.match(file.text, comment.start(2), comment.end(2))
        if not form:
            yield Token("name", SUPPRESSION_MARK, comment.start(1))
            continue
        lines = None if form[1] else _covered_lines(file, comment.start(), is_fortran)
        for name in re.finditer(r"[^\s,]+", form[2]):
            yield Suppression(Token("name", name[0], form.start(2) + name.start()), lines)


def _covered_lines(file: SourceFile, offset: int, is_fortran: bool) -> range:
    """After code, that line. On its own line, the statement or directive that comes next.

    An OpenMP directive takes its loops along, because its faults are often reported on them.
    """
    line, column = file.position(offset)
    if file.lines[line - 1][: column - 1].strip():
        return range(line, line + 1)
    last, in_nest = line, False
    for last in range(line + 1, min(line + _MAX_STATEMENT_LINES, len(file.lines)) + 1):
        text = file.lines[last - 1].strip()
        code = _CODE.sub("", text).strip()
        in_nest = in_nest or bool(_OPENMP.match(text))
        if not text or text.endswith("&" if is_fortran else "\\") or _is_prose(text, is_fortran):
            continue
        if in_nest and (_OPENMP.match(text) or _LOOP_HEAD.fullmatch(code)):
            continue
        if is_fortran or not code or code.startswith("#") or code.endswith((";", "{", "}")):
            break
    return range(line, last + 1)


def _is_prose(text: str, is_fortran: bool) -> bool:
    """A comment line that may go on explaining the suppression."""
    if is_fortran:
        return text.startswith("!") and not text.startswith("!$")
    return not _CODE.sub("", text).strip() and not _TEST_DIRECTIVE.match(text)
