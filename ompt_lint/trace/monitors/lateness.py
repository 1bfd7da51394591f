"""An event follows the end of its region soon. Only a trace with times can show it."""

from collections.abc import Iterator

from ompt_lint.trace.events import Event
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape
from ompt_lint.trace.violations import Term


class Lateness(Monitor):
    def can_judge(self) -> bool:
        return self.shared.header.always("parallel_begin", "parallel_end", "implicit_task")

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        if sample["event"] == "parallel_end":
            yield self._region_ends
        elif sample.matches(self.settings["at"]):
            yield self._comes

    def _region_ends(self, event: Event) -> None:
        if event["team"]:
            event["team"].shared[self] = event.get("time")

    def _comes(self, event: Event) -> None:
        ended = event["member"].team.shared.get(self) if event["member"] else None
        seconds = (event.get("time", 0) - ended) / 1e9 if ended else 0
        if seconds > self.settings["seconds"]:
            found = Term("seconds", {"value": round(seconds, 1)})
            self.report("wrong-argument", event, "late-end", expected=Term("moment"), found=found)
