"""An if-else chain that gives one variable an enumerator for each of the runtime's kinds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Compound, Step, dominates
from ompt_lint.source.c.tokens import Token, code_tokens, split_at
from ompt_lint.source.emit.sites import Emitter

_LEAST_LINKS = 3


class Link(NamedTuple):
    """The final `else` has no test."""

    test: Sequence[Token]
    target: Sequence[Token]
    value: Token
    step: Step


@check("emit/chain-has-one-target")
def chain_has_one_target(context: RuntimeContext) -> Hits:
    yield from _fixed_elements_in_loops(context)
    for _, links in context.facts(_chains):
        targets = [spelling(link.target) for link in links]
        usual = links[targets.index(max(targets, key=targets.count))].target
        for link, target in zip(links, targets, strict=True):
            is_element = link.target[0].text == usual[0].text and "[" in target
            if target != spelling(usual) and is_element:
                found, expected = ("".join(t.text for t in each) for each in (link.target, usual))
                yield context.hit(link.target[0], expected=expected, found=found)


def _fixed_elements_in_loops(context: RuntimeContext) -> Hits:
    """`a[0].kind = ...` beside `a[i].value = ...`, in a loop over i."""
    enumerators = context.interface.enumerators.keys()
    for function in context.unit.functions:
        for step in function.steps_with(enumerators):
            counters = {t.text for fork in step.route if fork.kind == "for" for t in fork.test}
            if not counters or not (own := _element(step)) or not own[2].text.isdigit():
                continue
            beside = function.body.steps[step.number - 1 : step.number + 2]
            for other in filter(None, (_element(s) for s in beside if s.route == step.route)):
                is_counted = other[2].kind == "name" and other[2].text in counters
                if other[0].text == own[0].text and is_counted:
                    found, expected = ("".join(t.text for t in each) for each in (own, other))
                    yield context.hit(own[0], expected=expected, found=found)
                    break


def _element(step: Step) -> Sequence[Token]:
    """The `a[i]` of a statement that starts with `a[i].`."""
    return step.tokens[:4] if spelling(step.tokens[1:2] + step.tokens[3:5]) == "[ ] ." else ()


@check("emit/chain-is-complete")
def chain_is_complete(context: RuntimeContext) -> Hits:
    yield from _cases_without_a_value(context)
    for function, links in context.facts(_chains):
        if not links[-1].test or _has_default(function, links[0]):
            continue
        given, group = {link.value.text for link in links}, context.group_of(links[0].value.text)
        tested = " ".join(spelling(link.test) + " " for link in links)
        for key, names in context.profile.kinds.items():
            is_lacking = given.isdisjoint(names) and f"{spelling(code_tokens(key))} " not in tested
            if (
                is_lacking
                and context.group_of(names[0]) == group
                and "." in key
                and key in context.file.code
            ):
                yield context.hit(links[-1].test[0], kind=key, target=links[0].target[-1])


def _cases_without_a_value(context: RuntimeContext) -> Hits:
    """A site that several cases share must be able to name each."""
    kinds = context.profile.kinds
    for emission in context.own_emissions:
        labels = [label for fork in emission.site.step.route for label in fork.labels]
        keys = [key for label in labels if (key := label.rpartition(" ")[2]) in kinds]
        for param, argument in emission.bound if len(keys) > 1 else ():
            given = {name.text for name in argument.names} & context.interface.enumerators.keys()
            lacking = [key for key in keys if given.isdisjoint(kinds[key])]
            is_known = all(spelling(source.tokens) in given for source in argument.sources)
            if (
                is_known
                and 0 < len(lacking) < len(keys)
                and not _is_tested(emission.site.step, keys)
            ):
                yield context.hit(argument.tokens[0], kind=lacking[0], target=param.name)


def _is_tested(step: Step, keys: Sequence[str]) -> bool:
    return any(token.text in keys for fork in step.route for token in fork.test)


def _has_default(function: Emitter, first: Link) -> bool:
    """Whether an earlier statement may have filled the target, or all of its array."""
    name, member = first.target[0].text, first.target[-1].text
    for step in (step for step in function.steps_with({name}) if step.number < first.step.number):
        *targets, _ = split_at(step.tokens, "=")
        is_written = any(target[-1].text == member for target in targets if target)
        if (is_written and dominates(step, first.step)) or step.tokens[0].text == "memset":
            return True
    return False


def _chains(context: RuntimeContext) -> list[tuple[Emitter, list[Link]]]:
    enumerators = context.interface.enumerators.keys()
    return [
        (function, links)
        for function in context.unit.functions
        if len(function.words & enumerators) >= _LEAST_LINKS
        for links in _chains_in(function.body.tree)
        if all(link.value.text in enumerators for link in links)
    ]


def _chains_in(items: Sequence[Step | Compound]) -> Iterator[list[Link]]:
    for item in (item for item in items if isinstance(item, Compound)):
        links = _links(item) if item.kind == "if" else None
        if links and len(links) >= _LEAST_LINKS:
            yield links
        else:
            yield from (links for arm in item.arms for links in _chains_in(arm))


def _links(branch: Compound) -> list[Link] | None:
    """None unless each arm is one assignment of a name."""
    then, otherwise = map(_unbraced, branch.arms)
    if not (first := _link(branch.test, then)):
        return None
    if not otherwise:
        return [first]
    if len(otherwise) == 2 and isinstance(otherwise[1], Compound) and otherwise[1].kind == "if":
        rest = _links(otherwise[1])
        return rest and [first, *rest]
    last = _link((), otherwise)
    return last and [first, last]


def _link(test: Sequence[Token], arm: Sequence[Step | Compound]) -> Link | None:
    if len(arm) != 1 or not isinstance(step := arm[0], Step) or len(step.tokens) < 3:
        return None
    *target, sign, value = step.tokens
    return Link(test, target, value, step) if sign.text == "=" else None


def _unbraced(arm: Sequence[Step | Compound]) -> Sequence[Step | Compound]:
    if len(arm) == 1 and isinstance(arm[0], Compound) and arm[0].kind == "block":
        return arm[0].arms[0]
    return arm
