"""Where an argument may be NULL and where it must, and how a tool's data is emptied."""

from collections.abc import Collection

from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.logic import NULLS, spelling
from ompt_lint.source.c.places import Place, assignments
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.emit.roles import role_named, role_of, role_of_parameter


@check("emit/null-where-it-belongs")
def null_where_it_belongs(context: RuntimeContext) -> Hits:
    for emission in context.all_emissions:
        event, meanings = emission.event, context.meanings
        for param, argument in (each for each in emission.bound if role_of_parameter(each[0].name)):
            values = [source.tokens for source in argument.sources]
            if values and all(spelling(value) in ("NULL", "nullptr") for value in values):
                is_ruled_out = any(
                    _is_among(context, emission, name, [*allowed, *meanings["may_end_a_region"]])
                    is False
                    for name, allowed in param.null_when.items()
                )
                if (is_ruled_out or not param.nullable) and not isinstance(values[0][0], Expanded):
                    fault = "is NULL, which a tool need not expect here"
                    yield context.hit(
                        values[0][0],
                        event.signature,
                        event=event,
                        parameter=param.name,
                        fault=fault,
                    )
            elif not emission.site.helper and _must_be_null(context, emission, param.name):
                places = emission.function.places.of(argument.tokens, emission.site.step)
                if places and all(_is_an_object(context, each) for each in places):
                    fault = "must be NULL here, since the region may be gone"
                    yield context.hit(
                        argument.tokens[0],
                        event.signature,
                        event=event,
                        parameter=param.name,
                        fault=fault,
                    )


def _is_an_object(context: RuntimeContext, place: Place) -> bool:
    """A parameter may hold NULL, whatever its name."""
    return place.parts != (place.name,) and role_of(context.profile, place) is not None


def _must_be_null(context: RuntimeContext, emission: Emission, parameter: str) -> bool:
    return any(
        emission.event.name in case["events"]
        and parameter == case["parameter"]
        and all(_is_among(context, emission, name, values) for name, values in case["when"].items())
        for case in context.meanings["must_be_null"]
    )


def _is_among(
    context: RuntimeContext, emission: Emission, parameter: str, values: Collection[str]
) -> bool | None:
    """Whether an argument has one of these values. None if that depends."""
    argument = next(each for param, each in emission.bound if param.name == parameter)
    names = [name.text for name in argument.names if name.text in context.interface.enumerators]
    verdicts = {name in values for name in names}
    return verdicts.pop() if len(verdicts) == 1 and len(names) == len(argument.sources) else None


@check("emit/data-is-emptied-whole")
def data_is_emptied_whole(context: RuntimeContext) -> Hits:
    roles = context.meanings["roles"]
    for function in (each for each in context.unit.functions if "ptr" in each.words):
        owned = {
            word
            for word in function.matching(r"(?i)\w*data")
            if (role := role_named(context.profile, word)) and roles[role].get("is_the_tools")
        }
        for step in function.steps_with(owned):
            for target, value, _ in assignments(step):
                is_ours = target[-1].text == "ptr" and len(target) > 2 and target[-3].text in owned
                if is_ours and spelling(value) in NULLS:
                    yield context.hit(target[-1], data=target[-3])
