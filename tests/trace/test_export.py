from collections import defaultdict

import pytest
from perfetto.protos.perfetto.trace.perfetto_trace_pb2 import Trace, TrackEvent

from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import build_scenario, builtin_suite
from ompt_lint.trace.events import Header, json_lines
from ompt_lint.trace.export import export_traces


class Parsed:
    """What an importer makes of the file. It holds the file to the format's rules as it reads."""

    def __init__(self, path):
        trace = Trace.FromString(path.read_bytes())
        size = trace.ByteSize()
        trace.DiscardUnknownFields()
        assert trace.ByteSize() == size
        self.tracks, self.items, self.arrows = {}, [], []
        tables, stacks, clocks, tails = {}, defaultdict(list), defaultdict(int), {}
        packets = sorted(trace.packet, key=lambda packet: packet.timestamp)
        for packet in packets:
            sequence, event = packet.trusted_packet_sequence_id, packet.track_event
            if packet.sequence_flags & packet.SEQ_INCREMENTAL_STATE_CLEARED:
                tables[sequence] = packet.interned_data
            elif packet.HasField("track_descriptor"):
                self.tracks[packet.track_descriptor.uuid] = packet.track_descriptor
            elif event.type == TrackEvent.TYPE_SLICE_END:
                stacks[event.track_uuid].pop()["end"] = packet.timestamp
            else:
                item = self._item(packet, tables[sequence], stacks[event.track_uuid])
                self.arrows += ((tails.pop(flow), item) for flow in event.terminating_flow_ids)
                tails |= dict.fromkeys(event.flow_ids, item)
            clocks[event.track_uuid] = packet.timestamp
        assert not any(stacks.values())

    def _item(self, packet, table, stack):
        event = packet.track_event
        names = {entry.iid: entry.name for entry in table.debug_annotation_names}
        item = {
            "name": table.event_names[event.name_iid - 1].name,
            "thread": self.tracks[event.track_uuid].thread.thread_name,
            "inside": [outer["name"] for outer in stack],
            "begin": packet.timestamp,
            **{names[a.name_iid]: a.string_value or a.uint_value for a in event.debug_annotations},
        }
        if event.source_location_iid:
            item["place"] = table.source_locations[event.source_location_iid - 1]
        if event.type == TrackEvent.TYPE_SLICE_BEGIN:
            stack.append(item)
        self.items.append(item)
        return item

    def named(self, start):
        return [item for item in self.items if item["name"].startswith(start)]


@pytest.fixture
def exported(tmp_path):
    def run(scenario, seed=0, keep=lambda event: True):
        header, events = expected_trace(scenario, seed)
        (tmp_path / "t").write_text("".join(json_lines(header, filter(keep, events))))
        assert export_traces([tmp_path / "t"], tmp_path / "out") == []
        return Parsed(tmp_path / "out"), events

    return run


def scenario_of(*steps):
    return build_scenario({"version": 1, "steps": list(steps)}, "s")


def test_every_scenario_gives_slices_that_nest_and_arrows_that_point_forward(exported):
    for scenario in builtin_suite():
        parsed, events = exported(scenario, seed=1)
        assert not parsed.named("finding"), scenario.name
        begun = [e for e in events if e["event"] == "work" and e["endpoint"].endswith("begin")]
        assert len(parsed.named("work")) >= len(begun), scenario.name
        assert all(tail["begin"] <= head["begin"] for tail, head in parsed.arrows)


def test_a_loop_lies_in_its_thread_s_implicit_task(exported):
    loop = {"loop": {"iterations": 6, "schedule": "dynamic"}}
    parsed, _ = exported(scenario_of({"parallel": {"threads": 2, "steps": [loop]}}))
    loops = parsed.named("work")
    assert {item["thread"] for item in loops} == {"thread: initial 1", "thread: worker 2"}
    assert {(item["count"], item["inside"][-1]) for item in loops} == {
        (6, "implicit_task: implicit")
    }


def test_a_lost_end_is_a_marker_at_the_begin(exported):
    def keep(event):
        return not (event["event"] == "masked" and event["endpoint"].endswith("end"))

    parsed, _ = exported(scenario_of({"parallel": {"steps": ["masked"]}}), keep=keep)
    [marker], [masked] = parsed.named("finding: parallel.masked-pairs"), parsed.named("masked")
    assert marker["begin"] == masked["begin"]
    assert "missing masked end" in marker["message"]


PROGRAM = """\
#include <omp.h>
int go, x;
void build_graph(void) {
  #pragma omp task depend(out: x)
  while (!__atomic_load_n(&go, __ATOMIC_SEQ_CST)) {}
  #pragma omp task depend(in: x)
  {}
  __atomic_store_n(&go, 1, __ATOMIC_SEQ_CST);
}
int main(void) {
  omp_lock_t a, b;
  omp_init_lock(&a), omp_init_lock(&b);
  omp_set_lock(&a), omp_set_lock(&b), omp_unset_lock(&a), omp_unset_lock(&b);
  #pragma omp parallel num_threads(2)
  #pragma omp single
  build_graph();
}
"""


def test_a_recorded_program_has_source_lines_and_its_dependence(build, cli, tmp_path):
    program, environment = build(PROGRAM, "-g")
    trace = tmp_path / "run.ompt"
    assert cli("record", "-o", trace, "--", program, env=environment).returncode == 0
    assert cli("export", trace, trace, "-o", tmp_path / "out").returncode == 0
    parsed = Parsed(tmp_path / "out")
    assert sum(track.HasField("process") for track in parsed.tracks.values()) == 2
    first, second = sorted(parsed.named("task: explicit"), key=lambda item: item["begin"])[::2]
    places = [(t["place"].function_name, t["place"].line_number) for t in (first, second)]
    assert places == [("build_graph", 4), ("build_graph", 6)]
    assert first["place"].file_name.endswith("program.c")
    tails = [tail for tail, head in parsed.arrows if head is second]
    assert {tail["name"] for tail in tails} == {
        "task_create: explicit in build_graph:6",
        "task_schedule: task_complete",
    }
    assert any(tail["begin"] == first["end"] for tail in tails)


def test_what_cannot_be_read_is_said_and_spares_the_earlier_file(cli, tmp_path):
    text = "".join(json_lines(*expected_trace(scenario_of("parallel"))))
    (tmp_path / "cut").write_text(text[:-10])
    done = cli("export", tmp_path / "cut", "-o", tmp_path / "out")
    assert (done.returncode, "cut short" in done.stderr) == (2, True)
    assert Parsed(tmp_path / "out").named("parallel")
    before = (tmp_path / "out").read_bytes()
    assert cli("export", tmp_path / "absent", "-o", tmp_path / "out").returncode == 2
    assert cli("export", tmp_path / "cut", "-o", tmp_path / "cut").returncode == 2
    assert ((tmp_path / "out").read_bytes(), (tmp_path / "cut").read_text()) == (before, text[:-10])


def test_the_timeline_grows_with_the_held_locks_and_shows_each(tmp_path):
    def size(count):
        lock = {"thread": 1, "kind": "ompt_mutex_lock"}
        names = ("mutex_acquired", "mutex_released")
        events = ({"event": name, "wait_id": n, **lock} for name in names for n in range(count))
        (tmp_path / "t").write_text("".join(json_lines(Header({}), events)))
        export_traces([tmp_path / "t"], tmp_path / "out")
        assert {each["wait_id"] for each in Parsed(tmp_path / "out").named("holding")} == set(
            range(count)
        )
        return (tmp_path / "out").stat().st_size

    assert size(400) < 2.2 * size(200)
