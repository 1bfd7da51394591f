"""What the status of a task_schedule event means."""

from ompt_lint.trace.events import END, Event

TASK_CALLBACKS = ("implicit_task", "task_create", "task_schedule")
NO_SWITCH = ("ompt_task_early_fulfill", "ompt_task_late_fulfill", "ompt_taskwait_complete")
BODY_DONE = ("ompt_task_complete", "ompt_task_cancel", "ompt_task_detach")


def completes_task(status: str) -> bool:
    """Whether the prior task of a task_schedule with this status is gone after it."""
    lives_on = status in ("ompt_task_detach", "ompt_task_early_fulfill")
    return (status in BODY_DONE or status in NO_SWITCH) and not lives_on


def ends_task(event: Event) -> bool:
    """Whether the current task's code is over after this event."""
    if event["event"] == "task_schedule":
        return event["prior_task_status"] in BODY_DONE and not event["discards"]
    return bool(event["event"] == "implicit_task" and event["endpoint"] == END)
