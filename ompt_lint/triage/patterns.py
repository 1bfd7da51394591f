"""Selects symptoms. Deviations and users' expectations are both written in these patterns."""

from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from ompt_lint.trace.requirements import selects
from ompt_lint.triage.signature import Signature, is_about_the_run
from ompt_lint.triage.symptoms import Facts, Setting, Symptom

Pattern = Mapping[str, Any]
_NAMES = ("scenario", "runtime", "compiler")


def is_like(text: str, wanted: str | Sequence[str]) -> bool:
    """`wanted` is a shell-style pattern, or a list of them."""
    patterns = [wanted] if isinstance(wanted, str) else wanted
    return any(text == each or fnmatchcase(text, each) for each in patterns)


def fits_fields(pattern: Pattern, signature: Signature) -> bool:
    """A field that the pattern leaves out may be anything."""
    return all(
        is_like(value, pattern[name])
        for name, value in zip(Signature._fields, signature, strict=True)
        if name in pattern
    )


def fits_names(pattern: Pattern, setting: Setting) -> bool:
    return all(is_like(getattr(setting, name), pattern[name]) for name in _NAMES if name in pattern)


def fits(pattern: Pattern, symptom: Symptom, setting: Setting) -> bool:
    """spec/schema/deviations.yaml says what each key asks."""
    if not fits_fields(pattern, symptom.signature):
        return False
    return (
        symptom.within.issuperset(pattern.get("within", ()))
        and symptom.within.isdisjoint(pattern.get("outside", ()))
        and is_like(setting.last_words, pattern.get("last_words", "*"))
        and all(_any(each, setting.shapes) for each in pattern.get("with", ()))
        and not any(_any(each, setting.shapes) for each in pattern.get("without", ()))
        and (
            _fits_steps(pattern, symptom, setting)
            if setting.steps
            else _fits_programs(pattern, symptom)
        )
    )


def _fits_steps(pattern: Pattern, symptom: Symptom, setting: Setting) -> bool:
    around = setting.steps.get(symptom.step, ())
    return (
        ("step" not in pattern or _any(pattern["step"], around[:1]))
        and all(_any(each, around) for each in pattern.get("inside", ()))
        and all(_has(each, setting) for each in pattern.get("has", ()))
        and not any(_has(each, setting) for each in pattern.get("lacks", ()))
    )


def _has(wanted: Facts | Sequence[Facts], setting: Setting) -> bool:
    """A list asks for steps of which each lies somewhere in the one before it."""
    path = wanted if isinstance(wanted, Sequence) else [wanted]
    inwards = (reversed(chain) for chain in setting.steps.values())
    return any(all(_any(each, steps) for each in path) for steps in inwards)


def _fits_programs(pattern: Pattern, symptom: Symptom) -> bool:
    """A real program has no steps. When it dies, the fault is most likely its own."""
    return "only" not in pattern and not is_about_the_run(symptom.signature)


def _any(selector: Facts, items: Iterable[Facts]) -> bool:
    return any(selects(selector, item) for item in items)
