"""Judges what the runtime's entry points answered against what its events have told."""

from collections.abc import Collection

from ompt_lint.spec.data import builtin


def inquiry_records() -> Collection[str]:
    """The records that hold answers. They are no events of the program."""
    records: Collection[str] = builtin("profiles/inquiries.yaml")["records"]
    return records
