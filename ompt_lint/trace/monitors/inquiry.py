"""What an entry point answered is what the events and the program say."""

from collections.abc import Iterator

from ompt_lint.trace.context import TASK_CALLBACKS
from ompt_lint.trace.events import Event, show
from ompt_lint.trace.inquiry import ancestors, answers, frames, states  # noqa: F401
from ompt_lint.trace.inquiry.registry import CHECKS, Asked
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape

_ANCESTRY_CALLBACKS = (*TASK_CALLBACKS, "parallel_begin", "parallel_end", "sync_region")


class Inquiry(Monitor):
    def can_judge(self) -> bool:
        header, (records, _) = self.shared.header, CHECKS[self.settings["check"]]
        follows = header.always(*_ANCESTRY_CALLBACKS) or not records[0].endswith("_info")
        return bool(header.about.get("inquire")) and follows

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        yield self.shared.ancestry.feed
        if sample["event"] in CHECKS[self.settings["check"]][0]:
            yield self._judge

    def _judge(self, record: Event) -> None:
        asked = Asked(record, record["asked"], self.shared.ancestry, self.settings)
        for wrong in CHECKS[self.settings["check"]][1](asked):
            subject = wrong.of if wrong.field == "found" else f"{wrong.field} of {wrong.of}"
            details = {"expected": show(wrong.expected), "found": show(wrong.found)}
            self.report("wrong-argument", wrong.at or record, subject, **details)
