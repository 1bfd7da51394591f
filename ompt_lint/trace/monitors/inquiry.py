"""What an entry point answered is what the events and the program say."""

from collections.abc import Iterator

from ompt_lint.trace.events import Event
from ompt_lint.trace.inquiry import ancestors, answers, devices, frames, states  # noqa: F401
from ompt_lint.trace.inquiry.names import entry_point_of
from ompt_lint.trace.inquiry.registry import CHECKS, Asked
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape
from ompt_lint.trace.state.switches import TASK_CALLBACKS

_ANCESTRY_CALLBACKS = (*TASK_CALLBACKS, "parallel_begin", "parallel_end", "sync_region")


class Inquiry(Monitor):
    def can_judge(self) -> bool:
        header, (records, _) = self.shared.header, CHECKS[self.settings["check"]]
        follows = header.always(*_ANCESTRY_CALLBACKS) or not records[0].endswith("_info")
        return bool(header.about.get("inquire")) and follows

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        yield from self.shared.memory.handlers(sample)
        if sample["event"] in CHECKS[self.settings["check"]][0]:
            yield self._judge

    def _judge(self, record: Event) -> None:
        asked = Asked(record, record["asked"], self.shared.memory, self.settings)
        for wrong in CHECKS[self.settings["check"]][1](asked):
            self.report(
                "wrong-argument",
                wrong.at or record,
                wrong.problem,
                argument=wrong.argument,
                expected=wrong.expected,
                found=wrong.found,
                about=wrong.about,
                entry="" if wrong.at else entry_point_of(record, wrong.argument),
                stay=record.get("expected_task"),
                details=wrong.details,
            )
