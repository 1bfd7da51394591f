"""What a value stands for, by the name of the place that it comes from."""

import re
from functools import cache

from ompt_lint.source.c.places import Place
from ompt_lint.spec.data import builtin
from ompt_lint.spec.runtimes import RuntimeProfile

RETURN_ADDRESS, FRAME_ADDRESS = "return address", "frame address"


def role_in_event(profile: RuntimeProfile, place: Place) -> str | None:
    """Also a role that counts only in an event's arguments."""
    return role_of(profile, place) or role_named(profile, place.name, in_event=True)


def role_of(profile: RuntimeProfile, place: Place) -> str | None:
    """An ompt_data_t that holds an address has it in `.ptr`."""
    if place.name == "ptr" and len(place.parts) > 1:
        return FRAME_ADDRESS if role_named(profile, place.parts[-2]) == FRAME_ADDRESS else None
    return role_named(profile, place.name)


@cache
def role_named(profile: RuntimeProfile, name: str, in_event: bool = False) -> str | None:
    if name in profile.code_addresses:
        return RETURN_ADDRESS
    for role, meaning in builtin("meanings.yaml")["roles"].items():
        if "only_in_events" in meaning and not in_event:
            continue
        if name in meaning.get("members", ()) or re.fullmatch(
            profile.roles.get(role, "(?!)"), name
        ):
            return str(role)
    return None


@cache
def role_of_parameter(name: str) -> str | None:
    """For a parameter of a callback."""
    roles = builtin("meanings.yaml")["roles"].items()
    return next((role for role, meaning in roles if name in meaning.get("parameters", ())), None)
