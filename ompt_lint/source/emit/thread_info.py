"""A function's writes to a task's frames, and to its thread's state and wait id."""

from collections.abc import Iterator, Sequence, Set

from msgspec import Struct

from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.logic import NULLS, spelling
from ompt_lint.source.c.places import assignments
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.sites import Emitter

_NONE = (*NULLS, "ompt_data_none", "ompt_wait_id_none", "{ 0 }", "{ }", "( )")


class Store(Struct, frozen=True):
    """`owner` is the way to the member, as far as it is known."""

    token: Token
    value: Sequence[Token]
    step: Step
    owner: tuple[str, ...] = ("?",)

    @property
    def is_none(self) -> bool:
        return spelling(without_casts(self.value)).removeprefix("ompt_data_t ") in _NONE


def stores_to(function: Emitter, members: Set[str]) -> Iterator[Store]:
    """To any of these members or its `.ptr`, also through a pointer or the profile's setters."""
    pointers = {
        variable
        for step in function.steps_with(members)
        for variable in function.paths.written.get(step.number, ())
    }
    for step in function.steps_with(members | pointers):
        for target, value, _ in assignments(step):
            for place in function.places.of(target, step):
                parts = place.parts[:-1] if place.name in ("ptr", "value") else place.parts
                if parts and parts[-1] in members:
                    named = (token for token in target if token.text in members)
                    yield Store(next(named, target[0]), value, step, parts[:-1] or ("?",))
                    break
    state = function.profile.thread_state
    setters = {name for name, key in state.setters.items() if getattr(state, key) in members}
    for step, call in function.calls(setters):
        yield from (Store(call.name, value, step) for value in call.arguments[-1:])
