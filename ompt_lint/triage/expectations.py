"""The file of accepted causes, which people review and every command reads and updates."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.output.files import write_file
from ompt_lint.output.kinds import Kind
from ompt_lint.spec.data import read_document, validated
from ompt_lint.trace.requirements import requirements
from ompt_lint.triage.causes import Cause
from ompt_lint.triage.consequences import Sighting
from ompt_lint.triage.deviations import deviations
from ompt_lint.triage.patterns import Pattern, fits_fields, fits_names, is_like
from ompt_lint.triage.signature import Signature
from ompt_lint.triage.symptoms import Setting

FORMAT_VERSION = 4
MAX_BYTES = 16 << 20
_HEADING = "The causes that ompt-lint accepts. Reasons and comments are yours, and are kept."


@dataclass(eq=False)
class Entry:
    """One accepted cause: a `deviation`, or any of some `signatures`.

    `where` narrows it to some scenarios, runtimes, compilers or constructs. One that comes
    `sometimes` is not stale when a run lacks it. `position` counts the entries of its file.
    """

    deviation: str | None = None
    signatures: list[Pattern] = field(default_factory=list)
    where: Pattern = field(default_factory=dict)
    reason: str = ""
    sometimes: bool = False
    position: int | None = None
    absorbed: list["Entry"] = field(default_factory=list)

    @classmethod
    def of(cls, cause: Cause) -> "Entry":
        if cause.deviation:
            return cls(cause.id, reason=cause.title, sometimes=cause.deviation.race)
        return cls(signatures=[each.fields() for each in cause.signatures], reason=cause.title)

    @property
    def name(self) -> str:
        return self.deviation or " ".join(map(str, (self.signatures or [{}])[0].values())) or "*"

    @property
    def requirement(self) -> str:
        """A pattern for its first."""
        if self.deviation:
            return deviations()[self.deviation].requirement
        return str((self.signatures or [{}])[0].get("requirement", "*"))

    def concerns(self, judged: Collection[str]) -> bool:
        """Whether it would show in one of these requirements."""
        patterns = deviations()[self.deviation].signatures if self.deviation else self.signatures
        return any(
            is_like(name, each.get("requirement", ())) for each in patterns for name in judged
        )

    def has(self, signature: Signature, deviation: str | None = None) -> bool:
        if self.deviation:
            return self.deviation == deviation
        return any(fits_fields(pattern, signature) for pattern in self.signatures)

    def accepts(self, sighting: Sighting, construct: str = "") -> bool:
        """Only `fuzz` names a construct."""
        if not is_like(construct, self.where.get("construct", "*")):
            return False
        deviation = sighting.deviation_id
        signatures = sighting.root.signature, sighting.symptom.signature
        return any(self.has(each, deviation) for each in signatures) and self.applies_in(
            sighting.setting
        )

    def applies_in(self, setting: Setting) -> bool:
        return fits_names(self.where, setting)

    def is_for_scenario(self, name: str) -> bool:
        return is_like(name, self.where.get("scenario", "*"))

    def absorb(self, entries: Sequence["Entry"]) -> None:
        """Takes their place, and keeps what their user wrote."""
        self.absorbed += entries
        reasons = dict.fromkeys(each.reason for each in self.absorbed if each.reason)
        self.reason = "; ".join(reasons) or self.reason

    def stored(self) -> dict[str, Any]:
        named = {"deviation": self.deviation} if self.deviation else {"signatures": self.signatures}
        said = {"reason": self.reason, "sometimes": self.sometimes}
        return {**named, **self.where, **{key: value for key, value in said.items() if value}}


@dataclass
class Expectations:
    """`document` is what the file held. An earlier format's has been converted into `entries`."""

    entries: list[Entry] = field(default_factory=list)
    document: Mapping[str, Any] = field(default_factory=dict)
    path: Path | None = None

    @property
    def is_converted(self) -> bool:
        return bool(self.document.get("version", FORMAT_VERSION) != FORMAT_VERSION)

    def entry_for(self, sighting: Sighting) -> Entry | None:
        return next((entry for entry in self.entries if entry.accepts(sighting)), None)

    def index_of(self, signature: Signature) -> int | None:
        return next(
            (index for index, entry in enumerate(self.entries) if entry.has(signature)), None
        )

    def add(self, wanted: Entry) -> Entry:
        """Returns the entry that stands for it: an earlier one, if that has a part of it."""
        signatures = [Signature(**each) for each in wanted.signatures]
        for entry in (each for each in self.entries if not each.where):
            if wanted.deviation and entry.deviation == wanted.deviation:
                return entry
            if not wanted.deviation and any(map(entry.has, signatures)):
                entry.signatures += [each.fields() for each in signatures if not entry.has(each)]
                return entry
        self.entries.append(wanted)
        return wanted

    def remove(self, stale: Iterable[Entry]) -> None:
        gone = set(stale)
        self.entries = [entry for entry in self.entries if entry not in gone]

    def write(self, inputs: Iterable[Path] = ()) -> None:
        from ompt_lint.triage.editing import edited

        assert self.path
        before = self.path.read_text(encoding="utf-8-sig") if self.document else None
        text = edited(before, self.entries, FORMAT_VERSION, _HEADING)
        if text != before:
            write_file(self.path, text, Kind.KNOWN, inputs)


def read_expectations(path: Path, may_be_new: bool = False) -> Expectations:
    """Opens every format that a release has written."""
    if may_be_new and (
        not path.is_file() or (path.stat().st_size <= 16 and not path.read_bytes().strip())
    ):
        return Expectations(path=path)
    read = read_document(path, MAX_BYTES)
    document = read.content if isinstance(read.content, dict) else {}
    if document.get("version") in range(1, FORMAT_VERSION):
        from ompt_lint.triage.converter import converted_entries, schema_of

        entries = converted_entries(validated(read, schema_of(document)))
    else:
        entries = [
            _entry(each, n)
            for n, each in enumerate(validated(read, "expectations")["causes"] or ())
        ]
    for entry in entries:
        if unknown := _unknown_name(entry):
            key = next(key for key in ("causes", "failures", "defects") if key in document)
            raise InputError(unknown, path, read.line_of([key, entry.position or 0]))
    return Expectations(entries, document, path)


def _entry(stored: Mapping[str, Any], position: int) -> Entry:
    where = {
        k: v for k, v in stored.items() if k in ("scenario", "runtime", "compiler", "construct")
    }
    signatures: Sequence[Pattern] = stored.get("signatures", ())
    said = stored.get("reason", ""), stored.get("sometimes", False)
    return Entry(stored.get("deviation"), list(signatures), where, *said, position)


def _unknown_name(entry: Entry) -> str | None:
    if entry.deviation and entry.deviation not in deviations():
        return f"no deviation '{entry.deviation}'{did_you_mean(entry.deviation, deviations())}"
    for wanted in (each["requirement"] for each in entry.signatures if "requirement" in each):
        if wanted not in requirements() and not any(
            is_like(name, wanted) for name in requirements()
        ):
            return f"no requirement '{wanted}'{did_you_mean(str(wanted), requirements())}"
    return None
