"""Replaces constructs by the loops that they generate, innermost first, noting what is wrong."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ompt_lint.checks.loop.association import descend, level_problems, shape_problems, why_no_loop
from ompt_lint.checks.loop.clang_limits import clang_problems
from ompt_lint.checks.loop.clauses import clause_problems, has_unknown_modifier, version_problems
from ompt_lint.checks.loop.problems import Problem, problem
from ompt_lint.errors import InputError
from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.loops import tree
from ompt_lint.source.loops.grammar import grammar
from ompt_lint.source.loops.transform import (
    Item,
    Level,
    arguments_of,
    fused_among,
    transform,
    written_level,
)
from ompt_lint.source.loops.tree import Block, Clause, Code, Construct, Directive, Loop, Place

MAX_GENERATED_LOOPS = 20_000
_FAULTY = "a construct that is already reported"


class _StopError(Exception):
    """The directive generates nothing that an outer one could be judged on."""


class Lowering:
    def __init__(self, version: str, language: str) -> None:
        self._is_for_clang = language == "c"
        self.problems: list[Problem] = []
        self.nested: set[tree.Node] = set()
        self._version = version
        self._lowered: dict[tree.Node, list[Item]] = {}
        self._budget = MAX_GENERATED_LOOPS

    def items(self, node: tree.Node) -> list[Item]:
        if node not in self._lowered:
            self._lowered[node] = self._lower(node)
        return self._lowered[node]

    def _inside(self, node: tree.Node) -> list[Item]:
        self.nested.add(node)
        return self.items(node)

    def _lower(self, node: tree.Node) -> list[Item]:
        if isinstance(node, Code):
            return [node]
        if isinstance(node, Block):
            return [item for child in node.items for item in self._inside(child)]
        if isinstance(node, Loop):
            return [written_level(node, self._inside(node.body))]
        if not node.directive.takes_loops:
            is_known = node.directive.role == "executable"
            return [Code(node.place, f"the '{node.directive.name}' directive", is_known)]
        try:
            return self._apply(node.directive, self._inside(node.child), node)
        except _StopError:
            return [Code(node.place, _FAULTY, False)]

    def _stop(self, kind: str, place: Place, directive: Directive, **values: object) -> _StopError:
        self.problems.append(problem(kind, place, directive, **values))
        return _StopError()

    def _undecided(self, directive: Directive, cause: str) -> _StopError:
        return self._stop("undecided", directive.place, directive, cause=cause)

    def _apply(self, directive: Directive, items: Sequence[Item], at: Construct) -> list[Item]:
        self.problems += version_problems(directive, self._version)
        faults = list(clause_problems(directive))
        self.problems += faults
        if any(fault.kind not in ("unknown-clause", "clause-in-macro") for fault in faults):
            raise _StopError
        if missing := [name for name in directive.leaf.required if not directive.clause(name)]:
            raise self._undecided(directive, f"its '{missing[0]}' clause may be in a macro")
        for clause in filter(has_unknown_modifier, directive.clauses):
            raise self._undecided(directive, f"the modifier '{clause.modifier}' is not known")
        take = self._sequence if directive.leaf.needs.sequence else self._nest
        levels = take(directive, items, at)
        for level in levels:
            self.problems += level_problems(directive, level, self._version)
        if directive.role == "consumer":
            why = f"the '{directive.name}' on line {directive.place.line} leaves no loop"
            return [replace(levels[0], why_unavailable=why)]
        self.problems += _overruns(directive, levels[0])
        self._budget -= len(levels)
        if self._budget < 0:
            raise InputError(f"transforms over {MAX_GENERATED_LOOPS} loops", line=at.place.line)
        return self._with_applied(directive, transform(directive, levels), at)

    def _constants(self, directive: Directive, name: str | None) -> list[int]:
        arguments = arguments_of(directive, name)
        if unknown := [each.text for each in arguments if each.value is None]:
            raise self._undecided(directive, f"the value of '{unknown[0]}' is not known")
        return [each.value or 0 for each in arguments]

    def _depth(self, directive: Directive) -> int:
        needs = directive.leaf.needs
        depth = len(arguments_of(directive, needs.one_per_item_of))
        for clause in directive.clauses:
            form = grammar().clause(clause.name)
            if form.sets_depth or (form.arguments and form.arguments.permutation):
                depth = max([depth, *self._constants(directive, clause.name)])
        return depth or needs.loops

    def _require_certainty(
        self, directive: Directive, items: Sequence[Item], at: Construct
    ) -> None:
        hidden = [item for item in items if isinstance(item, Code) and not item.is_readable]
        if any(code.description == _FAULTY for code in hidden):
            raise _StopError
        if hidden:
            raise self._undecided(
                directive, f"line {hidden[0].place.line} has {hidden[0].description}"
            )
        if at.is_conditional:
            raise self._undecided(directive, "they fit it in some #if configurations at most")

    def _nest(self, directive: Directive, items: Sequence[Item], at: Construct) -> list[Level]:
        depth = self._depth(directive)
        descent = descend(items, depth)
        levels = descent.levels
        if len(levels) < depth:
            if any(level.source and level.source.variable == "?" for level in levels):
                return levels if directive.role == "consumer" else self._refuse(directive, levels)
            self._require_certainty(directive, descent.rest, at)
            for maker in filter(None, (level.maker for level in levels)):
                for size in arguments_of(maker, maker.leaf.needs.one_per_item_of):
                    if size.op == ev.MACRO:
                        raise self._undecided(directive, f"'{size.text}' may be a list of sizes")
            place = descent.end() if levels else at.child.place
            raise self._stop(
                "too-few-loops",
                place,
                directive,
                needed=f"{depth} loop{'s' * (depth != 1)}",
                left=f"{len(levels)} {'is' if len(levels) == 1 else 'are'}",
                cause=why_no_loop(descent.rest),
            )
        faults = list(shape_problems(directive, descent))
        if faults and at.is_conditional:
            self._require_certainty(directive, (), at)
        self.problems += faults
        if directive.role == "transformation":
            if faults:
                return self._refuse(directive, levels)
            if hidden := [code for beside in descent.beside for code in beside]:
                self._require_certainty(directive, hidden, at)
        if self._is_for_clang and directive is at.directive:  # clang has no `apply` at all
            self.problems += clang_problems(directive, levels)
        return levels

    def _refuse(self, directive: Directive, levels: Sequence[Level]) -> list[Level]:
        for level in levels:
            self.problems += level_problems(directive, level, self._version)
        raise _StopError

    def _sequence(self, directive: Directive, items: Sequence[Item], at: Construct) -> list[Level]:
        levels = [item for item in items if isinstance(item, Level) and not item.why_unavailable]
        strangers = [item for item in items if item not in levels]
        if strangers or not levels or isinstance(at.child, Loop):
            self._require_certainty(directive, strangers, at)
            is_bare = isinstance(at.child, Loop)
            cause = "its loops must be in a block" if is_bare else why_no_loop(strangers[:1])
            place = strangers[0].place if strangers else at.child.place
            raise self._stop("not-a-sequence", place, directive, cause=cause)
        for clause in directive.clauses:
            form = grammar().clause(clause.name)
            if form.arguments and not form.sets_depth:
                first, length = self._constants(directive, clause.name)
                if first + length - 1 > len(levels):
                    self._require_certainty(directive, (), at)
                    cause = f"it selects loops {first} to {first + length - 1} of {len(levels)}"
                    raise self._invalid(directive, clause, cause)
        if (depth := self._depth(directive)) > 1:
            for level in fused_among(directive, levels):
                self._require_fusible(directive, level, depth, at)
        return levels

    def _require_fusible(
        self, directive: Directive, level: Level, depth: int, at: Construct
    ) -> None:
        """No public text says which shapes of nest can be fused, so only depth is judged."""
        descent = descend([level], depth)
        if len(descent.levels) == depth and any(shape_problems(directive, descent)):
            cause = f"the nest on line {level.place.line} is not both perfect and rectangular"
            raise self._undecided(directive, cause)
        for inner in self._nest(directive, [level], at)[1:]:
            self.problems += level_problems(directive, inner, self._version)

    def _invalid(self, directive: Directive, clause: Clause, cause: str) -> _StopError:
        return self._stop(
            "invalid-argument", clause.place, directive, clause=clause.name, cause=cause
        )

    def _with_applied(self, directive: Directive, nests: list[Level], at: Construct) -> list[Item]:
        generated = [level for nest in nests for level in _generated_by(directive, nest)]
        targets: dict[Level, Directive] = {}
        for clause in directive.clauses:
            if clause.directives:
                for level, applied in self._targets(directive, clause, generated):
                    if targets.setdefault(level, applied) is not applied:
                        raise self._invalid(directive, clause, "a loop gets two directives")

        def rebuilt(item: Item) -> list[Item]:
            if not isinstance(item, Level) or item not in generated:
                return [item]
            level = replace(item, body=tuple(new for old in item.body for new in rebuilt(old)))
            applied = targets.get(item)
            if applied is None or applied.role == "inert":
                return [level]
            return self._apply(applied, [level], replace(at, child=Block(applied.place, ())))

        return [item for nest in nests for item in rebuilt(nest)] if targets else list(nests)

    def _targets(
        self, directive: Directive, clause: Clause, generated: Sequence[Level]
    ) -> Iterator[tuple[Level, Directive]]:
        leaf, groups = directive.leaf, directive.leaf.generates
        if leaf.generates_only_with and not directive.clause(leaf.generates_only_with):
            raise self._invalid(directive, clause, f"it needs '{leaf.generates_only_with}'")
        group = clause.modifier or (groups[0] if len(groups) == 1 else None)
        if group not in groups:
            raise self._invalid(directive, clause, f"its modifier must be {' or '.join(groups)}")
        loops = [level for level in generated if level.group == group]
        given = [index.value for index in clause.arguments or ()]
        if None in given:
            raise self._undecided(directive, f"an index of '{clause.name}' is not known")
        indices = [index or 0 for index in given] or list(range(1, len(loops) + 1))
        if indices != sorted(set(indices)) or indices[0] < 1 or indices[-1] > len(loops):
            raise self._invalid(
                directive, clause, f"its indices must rise within 1 to {len(loops)}"
            )
        if len(clause.directives) > len(indices):
            cause = f"it has {len(clause.directives)} directives for {len(indices)} '{group}'"
            raise self._invalid(directive, clause, f"{cause} loop{'s' * (len(indices) != 1)}")
        for index, applied in zip(indices, clause.directives, strict=False):
            if not applied.takes_loops and applied.name not in grammar().takes_loops:
                raise self._invalid(directive, clause, f"'{applied.name}' is not a loop directive")
            yield loops[index - 1], applied


def _generated_by(directive: Directive, level: Level) -> Iterator[Level]:
    if level.maker is directive:
        yield level
        if len(level.body) == 1 and isinstance(level.body[0], Level):
            yield from _generated_by(directive, level.body[0])


def _overruns(directive: Directive, level: Level) -> Iterator[Problem]:
    for clause in directive.clauses:
        form = grammar().clause(clause.name).arguments
        if form and form.fill and level.count.op == ev.NUMBER:
            total = sum(each.value or 0 for each in clause.arguments or ())
            if total > (level.count.value or 0):
                yield problem(
                    "split-overrun", clause.place, directive, total=total, count=level.count.text
                )
