"""What each kind of compiler needs: the built-in profiles, and those of a user's file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.data import builtin, first_violation, read_document, validated

Profile = Mapping[str, Any]


def compiler_profiles(language: str, added: Path | None = None) -> list[Profile]:
    """In the order in which a compiler is held to them: the user's, the vendors', the families'.

    Each is complete, and has its `name` and the `family` whose code it makes.
    """
    toolchains = builtin("profiles/toolchains.yaml")
    written = {**toolchains["compilers"], **(_read(added) if added else {})}
    families = toolchains["languages"][language]["families"]
    vendors = [name for name in reversed(written) if "banner" in written[name]]
    profiles = (_completed(name, written, toolchains) for name in (*vendors, *families))
    return [each for each in profiles if language in each["languages"]]


def _completed(name: str, written: Mapping[str, Profile], toolchains: Any) -> Profile:
    own = written[name]
    base = toolchains["compiler_defaults"] | {"family": name}
    if "like" in own:
        base = _completed(own["like"], toolchains["compilers"], toolchains)
    lists = {"lacks": [*base["lacks"], *own.get("lacks", ())]}
    features = {**base["features"], **own.get("features", {})}
    return {**base, **own, **lists, "features": features, "name": name}


def _read(path: Path) -> Mapping[str, Profile]:
    document = read_document(path)
    added: Mapping[str, Profile] = validated(document, "compiler-profile")["compilers"]
    schema = builtin("schema/toolchains.yaml")["properties"]["compilers"]["additionalProperties"]
    known = builtin("profiles/toolchains.yaml")["compilers"]
    for name, profile in added.items():
        keys, cause = first_violation(profile, schema) or ([], "")
        if not cause and profile.get("like", "clang") not in known:
            keys, cause = ["like"], f"no such profile{did_you_mean(profile['like'], known)}"
        if cause:
            raise InputError(f"{name}: {cause}", path, document.line_of(["compilers", name, *keys]))
    return added
