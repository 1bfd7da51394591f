"""Generates the tables that the tool's inquiries need."""

import json
from collections.abc import Iterator

from ompt_lint.spec.data import builtin
from ompt_lint.spec.interface import load_interface
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.trace.requirements import mandatory_callbacks

_ENUMS = (
    "ompt_state_t",
    "ompt_frame_flag_t",
    "ompt_set_result_t",
    "ompt_record_t",
    "ompt_scope_endpoint_t",
    "ompt_sync_region_t",
    "ompt_task_flag_t",
    "ompt_task_status_t",
    "ompt_work_t",
)


def inquiry_constants() -> Iterator[str]:
    interface = load_interface(None)
    values = {name: event.id for name, event in interface.events.items()}
    values |= {
        name: value for enum in _ENUMS for name, value in interface.enums[enum].values.items()
    }
    yield f"enum {{ {', '.join(f'{name} = {value}' for name, value in values.items())} }};"
    for name, text in builtin("profiles/inquiries.yaml")["places"].items():
        yield f"#define PLACE_{name.upper().replace('-', '_')} {json.dumps(text)}"
    optional = builtin("profiles/inquiries.yaml")["optional_device_entry_points"]
    for side in ("host", "device"):
        names = (
            json.dumps(name)
            for name, entry in interface.entry_points.items()
            if entry.device == (side == "device")
            and entry.since == VERSIONS[0]
            and name not in optional
        )
        yield f"static const char *const {side}_entry_points[] = {{{', '.join(names)}, NULL}};"
    mandatory = json.dumps(",".join(mandatory_callbacks()))
    yield f"static const char mandatory_callbacks[] = {mandatory};"
