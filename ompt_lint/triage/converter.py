"""Converts the files of accepted failures that earlier releases wrote.

Those name a finding by its words. The words of those releases can no longer change, so they are
read here, and nowhere else.
"""

import re
from collections.abc import Mapping
from typing import Any

from ompt_lint.spec.data import builtin
from ompt_lint.trace.events import event_fields
from ompt_lint.triage.choices import ANY
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.lock import Build, Record, Row
from ompt_lint.triage.patterns import Pattern

_SCHEMAS = {
    "failures": "known-failures",
    "causes": "known-causes",
    "findings": "known-findings",
    "defects": "fuzz-summary",
}
_ANSWER = re.compile(r"(ompt?_\w+|initializer|(?:device )?lookup|OMP_TOOL_VERBOSE_INIT): ([^:]*)")
_ARGUMENT = re.compile(r"(\w+) of (\w+)")
_EVENT = re.compile(r"(?:(missing|unexpected) )?(\w+)(?:\(([\w|]+)\))?(?: (begin|end)\b)?")
_PHRASE = re.compile(
    r"(missing |unexpected )?"
    r"(the|end|start|call|iterations?|sections|executors|implicit tasks|N|\d+) "
)
_ENUMERATOR = re.compile(r"ompt_[\w|]+|SIG\w+")
_CRASHES = {
    "ends the process": ("exit", ""),
    "goes through a null pointer": ("address", "null"),
    "aborts": ("signal", "SIGABRT"),
}


def schema_of(document: Mapping[str, Any]) -> str:
    return next((schema for key, schema in _SCHEMAS.items() if key in document), "known-failures")


def converted_entries(document: Mapping[str, Any]) -> list[Entry]:
    key = next(key for key in _SCHEMAS if key in document)
    convert = {
        "failures": _of_conform,
        "causes": _of_trace,
        "findings": _of_exercise,
        "defects": _of_fuzz,
    }[key]
    listed = list(document[key])
    if key == "defects":
        listed += [
            *document.get("known", ()),
            *(also for each in listed for also in each.get("also", ())),
        ]
    entries = [convert(each) for each in listed]
    for position, (entry, stored) in enumerate(zip(entries, listed, strict=True)):
        entry.reason, entry.position = stored.get("reason", ""), position
    return entries


def converted_lock(document: Mapping[str, Any]) -> dict[str, Build]:
    """A build for each runtime that a file of `conform` names, or "*"."""
    if "failures" not in document:
        return {}
    version, answers = document["version"], document.get("answers")
    names = {*(answers or ()), *document.get("choices", ())} or {"*"}
    releases = builtin("profiles/earlier-suites.yaml")["versions"]
    release = {
        key: [name for n in range(1, version + 1) for name in releases[n][key]]
        for key in releases[1]
    }
    named = [entry["scenario"] for entry in document["failures"]]
    builds = {}
    for name in names:
        build = builds[name] = Build(
            release["suite"] + named, release["requirements"], release["callbacks"]
        )
        build.sees_notes = version > 1
        if version > 1:
            _convert_counts(document, name, build)
            _convert_choices(document.get("choices", {}).get(name), build)
    return builds


def _convert_counts(document: Mapping[str, Any], runtime: str, build: Build) -> None:
    def own(entries: Any) -> list[Any]:
        return [
            each for each in entries if runtime == "*" or each.get("runtime", runtime) == runtime
        ]

    build.scenarios = {name: Record() for name in build.suite or ()}
    if "answers" in document and "unsupported" in document:
        build.answers = document["answers"].get(runtime, {})
        for entry in own(document["unsupported"]):
            build.scenarios.setdefault(entry["scenario"], Record()).unsupported = True
    for entry in own(document["failures"]):
        rows: dict[str, Row] = {}
        for words, steps in entry.get("found", {}).items():
            pattern = {"requirement": entry.get("requirement", "*"), **_pattern(words)}
            row = rows.setdefault(repr(pattern), {**pattern, "partial": True, "at": {}})
            row["at"] = _sum(row["at"], steps)
            if entry.get("sometimes") or row["at"] == ANY:
                row["sometimes"] = True
        build.scenarios[entry["scenario"]].findings += rows.values()


def _sum(counts: Any, more: Any) -> Any:
    if ANY in (counts, more):
        return ANY
    pairs = {step: (counts.get(step, 0), more.get(step, 0)) for step in {*counts, *more}}
    return {step: ANY if ANY in pair else sum(pair) for step, pair in pairs.items()}


def _convert_choices(stored: Mapping[str, Any] | None, build: Build) -> None:
    if not stored:
        return
    for name in stored["scenarios"]:
        build.scenarios.setdefault(name, Record()).choices = {}
    for question, answer in stored["questions"].items():
        build.usual[question] = answer["usual"] if isinstance(answer, dict) else answer
        for name, steps in answer["but"].items() if isinstance(answer, dict) else ():
            if name in stored["scenarios"]:
                choices = build.scenarios[name].choices
                assert choices is not None
                choices[question] = steps


def _of_conform(stored: Mapping[str, Any]) -> Entry:
    requirement = {"requirement": stored.get("requirement", "*")}
    patterns = [requirement | _pattern(words) for words in stored.get("found", ())]
    distinct: list[Pattern] = list({repr(each): each for each in patterns}.values())
    where = {key: stored[key] for key in ("scenario", "runtime", "compiler") if key in stored}
    signatures: list[Pattern] = distinct if "found" in stored else [requirement]
    return Entry(None, signatures, where, sometimes=stored.get("sometimes", False))


def _of_trace(stored: Mapping[str, Any]) -> Entry:
    if "deviation" in stored:
        return Entry(stored["deviation"])
    subject, found = stored["subject"], stored.get("found", "")
    # A legal habit had only the first word of its subject.
    pattern = _pattern(f"{subject}: {found}") if " " in subject else {}
    if stored["rule"] == "wrong-argument" and found == "N":
        pattern["found"] = ["number", "0"]
    return Entry(None, [{"requirement": stored["requirement"], **pattern, "rule": stored["rule"]}])


def _of_exercise(stored: Mapping[str, Any]) -> Entry:
    rule, what = stored["rule"], stored.get("what", "")
    pattern = {"rule": f"exercise/{rule}", "function": stored.get("within", "")}
    if rule == "crash":
        problem, found = _CRASHES.get(what, ("", ""))
        if what.startswith(("dies of ", "uses the memory of an ended ")):
            problem = "signal" if what.startswith("dies") else "address"
            found = what.removeprefix("dies of ").removeprefix("uses the memory of an ended ")
        pattern |= {"problem": problem, "found": found}
    elif rule != "sanitizer" or what.startswith(("Address", "Thread")):
        # A sanitizer's words could run on into the name of a file.
        pattern["found"] = f"{' '.join(what.split()[:2])}*" if rule == "sanitizer" else what
    return Entry(None, [{key: value for key, value in pattern.items() if value}])


def _of_fuzz(stored: Mapping[str, Any]) -> Entry:
    if stored.get("deviation") or stored.get("signatures"):
        # A defect's construct and compiler only describe it. A known entry's narrow it.
        keys = () if "id" in stored else ("scenario", "runtime", "compiler", "construct")
        where = {key: stored[key] for key in keys if key in stored}
        return Entry(stored.get("deviation"), list(stored.get("signatures", ())), where)
    where = {"construct": stored["construct"], "compiler": f"{stored['compiler']} *"}
    return Entry(None, [{"requirement": stored["requirement"]}], where)


def _pattern(words: str) -> dict[str, Any]:
    """The fields that a finding's words tell for certain. Words of no known form fit nothing."""
    if answer := _ANSWER.match(words):
        return {"entry": answer[1]} | (
            {"argument": answer[2]} if not re.search(r"\bN\b", answer[2]) else {}
        )
    if _PHRASE.match(words):
        return {}
    if argument := _ARGUMENT.match(words):
        found = words.rpartition(": ")[2]
        pattern = {"argument": argument[1]}
        if argument[2] in event_fields() and argument[1] in event_fields()[argument[2]]:
            pattern["event"] = argument[2]
        return pattern | ({"found": found} if _ENUMERATOR.fullmatch(found) else {})
    if (event := _EVENT.match(words)) and event[2] in event_fields():
        fields = {"rule": event[1] and f"{event[1]}-event", "event": event[2], "endpoint": event[4]}
        return {key: value for key, value in fields.items() if value}
    return {"argument": words.partition(":")[0]}
