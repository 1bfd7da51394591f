"""A file's loop nests in words: what `ompt-lint model` prints for a source file."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path

from ompt_lint.checks.loop.hints import hint_meaning, hint_problems
from ompt_lint.checks.loop.lowering import Lowering
from ompt_lint.checks.loop.problems import RULES, Problem
from ompt_lint.errors import InputError
from ompt_lint.findings.rules import Hit
from ompt_lint.source.bounds import OUTSIDE
from ompt_lint.source.c.evaluator import Expr
from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops import tree
from ompt_lint.source.loops.grammar import NEWEST
from ompt_lint.source.loops.mentions import mentions_loop_directive
from ompt_lint.source.loops.order import Iteration, iterations
from ompt_lint.source.loops.read import read_nests
from ompt_lint.source.loops.transform import COMPILERS_FACTOR, COPY, Item, Level
from ompt_lint.source.loops.tree import Block, Construct, Loop
from ompt_lint.source.trees import bounds_around, refuse_planted_link
from ompt_lint.source.workspace import Flags, Workspace

MAX_NESTS = 100
MAX_LINES_OF_LOOPS = 100
MAX_ROWS = 32
MAX_ROW_LENGTH = 32
MAX_VISITED = 20_000
SAMPLE_BOUND, SAMPLE_SIZE = 10, 2


def describe_nests(path: Path, version: str | None = None, flags: Flags | None = None) -> str:
    """Each outermost construct's generated loops and iteration order. Raises InputError."""
    refuse_planted_link(path)
    flags = flags or Flags()
    workspace = Workspace(bounds=bounds_around([path], flags.include_dirs))
    file = workspace.read(path.resolve())

    def describe(_: Workspace) -> tuple[list[str], set[str]]:
        found = _sections(file, workspace, version or NEWEST, flags)
        return list(islice(found, MAX_NESTS + 1)), workspace.withheld()

    try:
        sections, withheld = workspace.memo(describe)
    except RecursionError as error:
        raise InputError("its code is nested too deeply", path) from error
    if not sections:
        raise InputError("holds no loop directive or unroll hint", path)
    texts = [f"{path}:{section}" for section in sections[:MAX_NESTS]]
    if len(sections) > MAX_NESTS:
        texts.append(f"(only the first {MAX_NESTS} are shown)")
    texts += [f"({each} was not read: {OUTSIDE})" for each in sorted(withheld)]
    return "\n\n".join(texts) + "\n"


def _sections(file: SourceFile, workspace: Workspace, version: str, flags: Flags) -> Iterator[str]:
    if not mentions_loop_directive(file):
        return
    nests = read_nests(file, workspace, flags)
    whole = Lowering(version, nests.language)
    for construct in nests.constructs:
        whole.items(construct)
    outermost = [each for each in nests.constructs if each not in whole.nested]
    shown = set()
    for construct in sorted(outermost, key=lambda each: each.place):
        if (
            text := "\n".join(_construct(construct, Lowering(version, nests.language)))
        ) not in shown:
            shown.add(text)
            yield text
    for place, hint in {hint.clause.place: hint for hint in nests.hints}.items():
        lines = [*_reports(list(hint_problems(hint, None)))] or [f"  {hint_meaning(hint)}"]
        yield "\n".join([f"{place.line}: {hint.clause.name}", *lines])


def _reports(problems: Sequence[Problem]) -> Iterator[str]:
    for found in problems:
        rule = RULES[found.kind]
        message = rule.finding("", Hit(found.place.line, 1, found.values)).message
        yield f"  line {found.place.line}: {rule.severity}: {message} [{rule.id}]"


def _construct(construct: Construct, lowering: Lowering) -> Iterator[str]:
    nodes = list(_nodes(construct))
    directives = [node.directive for node in nodes if isinstance(node, Construct)]
    yield f"{construct.place.line}: " + " / ".join(each.text for each in directives)
    items = lowering.items(construct)
    reports = list(_reports(lowering.problems))
    yield from reports
    if not isinstance(items[0], Level) or any(": error: " in report for report in reports):
        return
    yield "  generated loops:"
    yield from _bounded(_loops(items, "    "), MAX_LINES_OF_LOOPS, "    ...")
    loops = [node for node in nodes if isinstance(node, Loop)]
    variables = list(dict.fromkeys(loop.variable for loop in loops))
    values = _samples(loops, directives, variables)
    used = {leaf.text for value in _expressions(items) for leaf in value.unknowns()}
    assumed = ", ".join(f"{name} = {value}" for name, value in values.items() if name in used)
    is_shared = any(each.role == "consumer" for each in directives)
    title = "logical order" if is_shared else "order"
    yield f"  {title} of ({', '.join(variables)}){f', assuming {assumed}' if assumed else ''}:"
    try:
        yield from _order(items, values, variables)
    except (KeyError, ArithmeticError):
        yield "    cannot be computed from the source"


def _nodes(node: tree.Node) -> Iterator[tree.Node]:
    yield node
    if isinstance(node, Block):
        for item in node.items:
            yield from _nodes(item)
    elif isinstance(node, Loop | Construct):
        yield from _nodes(node.body if isinstance(node, Loop) else node.child)


def _expressions(items: Sequence[Item]) -> Iterator[Expr]:
    for level in items:
        if isinstance(level, Level):
            yield from (level.count, *(step.value for step in level.steps))
            yield from _expressions(level.body)


def _bounded(lines: Iterator[str], limit: int, mark: str) -> list[str]:
    taken = list(islice(lines, limit + 1))
    return taken if len(taken) <= limit else [*taken[:limit], mark]


def _loops(items: Sequence[Item], indent: str) -> Iterator[str]:
    for item in items:
        if not isinstance(item, Level):
            yield f"{indent}(line {item.place.line})"
            continue
        inner = indent
        if item.counter:
            word = "copy for" if item.group == COPY else "for"
            origin = item.maker.name if item.maker else f"line {item.place.line}"
            yield f"{indent}{word} 0 <= {item.counter} < {item.count.text}  [{origin}]"
            inner += "  "
        for name, value in item.steps:
            yield f"{inner}{name} = {value.text}" if name else f"{inner}if {value.text}"
            inner += "" if name else "  "
        yield from _loops(item.body, inner)


def _samples(
    loops: Sequence[Loop], directives: Sequence[tree.Directive], variables: Sequence[str]
) -> dict[str, int]:
    """Small values for what is known only at run time."""
    wanted = [(COMPILERS_FACTOR, SAMPLE_SIZE)]
    clauses = (clause for directive in directives for clause in directive.clauses)
    wanted += [(each, SAMPLE_SIZE) for clause in clauses for each in clause.arguments or ()]
    for loop in loops:
        falls = (loop.step.value or 0) < 0
        low, high = (loop.upper, loop.lower) if falls else (loop.lower, loop.upper)
        wanted += [(loop.step, 1), (low, 0), (high, SAMPLE_BOUND)]
    values: dict[str, int] = {}
    for expression, sample in wanted:
        for leaf in expression.unknowns():
            if leaf.text not in variables:
                values.setdefault(leaf.text, sample)
    return values


def _tile_counters(items: Sequence[Item]) -> list[str]:
    """The loops that pick a tile, if the nest has nothing else outside them."""
    counters: list[str] = []
    while len(items) == 1 and isinstance(level := items[0], Level):
        if level.group == "intratile":
            return counters
        counters.append(level.counter)
        items = level.body
    return []


def _order(items: Sequence[Item], values: Mapping[str, int], names: Sequence[str]) -> list[str]:
    visited = list(islice(iterations(items, values), MAX_VISITED + 1))
    is_cut = len(visited) > MAX_VISITED
    tile = _tile_counters(items)

    def point(each: Iteration) -> str:
        text = ",".join(str(each.values[name]) for name in names if name in each.values)
        return f"({text})" if "," in text else text

    rows, partial = [], 0
    for key, group in groupby(visited, lambda each: [each.values.get(name) for name in tile]):
        members = list(group)
        points = (point(each) for each in members if not each.is_skipped)
        shown = _bounded(points, MAX_ROW_LENGTH if tile else MAX_ROWS * MAX_ROW_LENGTH, "...")
        if not tile:
            starts = range(0, len(shown), MAX_ROW_LENGTH // 2)
            rows += ["    " + " ".join(shown[at : at + MAX_ROW_LENGTH // 2]) for at in starts]
        elif shown:
            is_partial = any(each.is_skipped for each in members)
            partial += is_partial
            label = f"tile {','.join(map(str, key))}{' (partial)' if is_partial else ''}"
            rows.append(f"    {label}: {' '.join(shown)}")
    total = f"{sum(not each.is_skipped for each in visited)} iterations"
    if tile:
        total += f" in {len(rows)} tiles, {partial} of them partial"
    summary = f"  {'stopped after ' if is_cut else ''}{total}"
    return [*_bounded(iter(rows), MAX_ROWS, "    ..."), summary]
