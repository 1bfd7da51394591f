"""All events of one mutex name it by one wait id."""

from collections.abc import Sequence

from msgspec import Struct

from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.places import Place
from ompt_lint.source.c.steps import Step, exclusive
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.emit.thread_info import stores_to


class Naming(Struct, frozen=True):
    """A wait id as an event or the thread's state gives it. `mutex` is an entry of `one_mutex`."""

    function: Emitter
    step: Step
    value: Sequence[Token]
    receiver: str
    mutex: tuple[str, ...] | None

    @property
    def objects(self) -> frozenset[str]:
        """What another function would call it too. Nothing if a call or a sum hides that."""
        names = {self._name(place) for place in self.function.places.of(self.value, self.step)}
        return frozenset() if names <= {""} else frozenset(names)

    def _name(self, place: Place) -> str:
        """A parameter goes by its type, and a member by its name."""
        if not place.parts or "(" in place.parts[-1]:
            return ""
        params = zip(self.function.params, self.function.function.params, strict=True)
        types = {name: spelling(param.type) for name, param in params}
        return types.get(place.name, place.name) if len(place.parts) == 1 else place.name


@check("emit/one-wait-id")
def one_wait_id(context: RuntimeContext) -> Hits:
    for functions in context.unit.configurations:
        routines: dict[tuple[str, ...], list[list[Naming]]] = {}
        for function in functions:
            namings = _namings(context, function)
            faults = [_hit(context, *pair) for pair in _disagreements(namings)]
            yield from faults
            known = [naming for naming in namings if naming.mutex and naming.objects]
            mutexes = {naming.mutex for naming in known if naming.mutex}
            if function.name in context.profile.entry_points and len(mutexes) == 1 and not faults:
                routines.setdefault(mutexes.pop(), []).append(known)
        for group in routines.values():
            yield from _odd_ones_out(context, group)


def _odd_ones_out(context: RuntimeContext, routines: Sequence[Sequence[Naming]]) -> Hits:
    """Among the routines of one kind of mutex. A routine may tell more cases apart than another."""
    objects = [{name for naming in namings for name in naming.objects} for namings in routines]
    usual = max(objects, key=lambda each: (objects.count(each), len(each)))
    for namings, own in zip(routines, objects, strict=True):
        if own < usual or own.isdisjoint(usual) or (own > usual and objects.count(usual) > 1):
            yield _hit(context, namings[0], routines[objects.index(usual)][0])


def _namings(context: RuntimeContext, function: Emitter) -> list[Naming]:
    namings = [
        Naming(function, each.site.step, argument.tokens, each.event.name, _mutex(context, each))
        for each in context.emissions(function)
        for param, argument in each.bound
        if param.name == "wait_id" and not each.site.helper and argument.tokens
    ]
    stores = stores_to(function, {context.profile.thread_state.wait_id}) if namings else ()
    namings += [
        Naming(function, store.step, store.value, "the thread's state", None)
        for store in stores
        if not store.is_none
    ]
    # What is read back from the state names no mutex of its own.
    return [
        each
        for each in namings
        if all(place.name != "wait_id" for place in function.places.of(each.value, each.step))
    ]


def _mutex(context: RuntimeContext, emission: Emission) -> tuple[str, ...] | None:
    kinds = {name.text for _, argument in emission.bound for name in argument.names}
    fitting = [tuple(each) for each in context.meanings["one_mutex"] if kinds.intersection(each)]
    return fitting[0] if len(fitting) == 1 else None


def _disagreements(namings: Sequence[Naming]) -> list[tuple[Naming, Naming]]:
    """Each naming that differs from the one acquire that can come before it, or the reverse."""
    acquires = [each for each in namings if each.receiver == "ompt_callback_mutex_acquire"]
    found = []
    for naming in (each for each in namings if each not in acquires):
        near = [each for each in acquires if not exclusive(each.step.route, naming.step.route)]
        near = [each for each in near if naming.mutex in (None, each.mutex)]
        if near and naming.receiver != "ompt_callback_mutex_released":
            differing = [each for each in near if _differ(each, naming)]
            if len(differing) == len(near):
                found.append((naming, near[0]))
            elif differing and exclusive(near[0].step.route, near[-1].step.route):
                found.append((differing[0], naming))
    return found


def _differ(one: Naming, other: Naming) -> bool:
    """`one` may hold fewer values, as the variable does in one of two branches."""
    written = [spelling(without_casts(each.value)) for each in (one, other)]
    if written[0].lstrip("&* ") == written[1].lstrip("&* "):
        return written[0] != written[1]
    ours, theirs = (
        {p.parts for p in each.function.places.of(each.value, each.step)} for each in (one, other)
    )
    if not one.objects and not other.objects:
        return False
    return not (ours & theirs and (ours == theirs or len(one.step.route) > len(other.step.route)))


def _hit(context: RuntimeContext, naming: Naming, model: Naming) -> Hit:
    found, expected = ("".join(t.text for t in without_casts(n.value)) for n in (naming, model))
    return context.hit(
        without_casts(naming.value)[0],
        receiver=naming.receiver,
        other=model.receiver,
        expected=expected,
        found=found,
    )
