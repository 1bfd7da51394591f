"""Tasks that repeat an accepted one are judged and drawn in bulk, with the same results."""

import shutil
import struct
import subprocess
from pathlib import Path
from random import Random

import perfetto.trace_processor
import pytest
from google.protobuf import descriptor_pb2, message_factory

from ompt_lint.execute.record import record_program
from ompt_lint.trace import sifting
from ompt_lint.trace.check import check_traces
from ompt_lint.trace.export import export_traces
from ompt_lint.trace.readers import open_trace

ROOT = Path(__file__).parents[2]
TASK_EVENTS = ("task_create", "task_schedule", "sync_region", "sync_region_wait")


@pytest.fixture(scope="module")
def recorded(clang, tmp_path_factory):
    """The benchmark's tree of tasks, with every kind of task that cannot be a repeat among them."""
    folder = tmp_path_factory.mktemp("tasks")
    source, library = ROOT / "benchmarks/task_tree.c", clang.installation / "lib"
    clang.run(["-fopenmp", "-g", "-O1", "-DVARIED", source, "-o", folder / "tree"])
    record_program([str(folder / "tree"), "5000"], folder / "run.ompt", runtime=library)
    return folder / "run.ompt"


def both_ways(monkeypatch, job):
    for threshold in (0, 1 << 60):
        monkeypatch.setattr(sifting, "_BYTES_WORTH_SIFTING", threshold)
        yield job()


def starts_of_task_events(path):
    starts = []
    with open_trace(path) as (_, events):

        def note(data, block, line):
            start = len(path.read_bytes().partition(data[:256])[0])
            chosen = (at for at in block if events.decode(data, at)["event"] in TASK_EVENTS)
            starts.extend(start + 4 * at for at in chosen)

        events.sift = note
        assert sum(1 for _ in events)
    return starts


def test_most_tasks_are_repeats_and_every_event_is_counted(recorded, monkeypatch):
    sifted, whole = both_ways(monkeypatch, lambda: check_traces([recorded]))
    assert sifted.findings == whole.findings
    assert sifted.extents[0].events == whole.extents[0].events
    assert sifted.extents[0].repeats > sifted.extents[0].events / 4
    assert whole.extents[0].repeats == 0


def test_a_late_damage_to_one_event_gives_the_same_causes(recorded, monkeypatch, tmp_path):
    content, starts, random = recorded.read_bytes(), starts_of_task_events(recorded), Random(5)
    clean, caught = {each.requirement for each in check_traces([recorded]).findings}, 0
    for _ in range(30):
        damaged, start = bytearray(content), random.choice(starts[len(starts) // 2 :])
        other = random.choice(starts)
        place = random.choice([0, 4, 16, 20, 24, 28, 32])
        if place:
            # The thread or an argument, one off or as in another event.
            words = struct.unpack_from("=I", content, start + place)[0] + 1 & 0xFFFFFFFF
            stolen = content[other + place : other + place + 4]
            damaged[start + place : start + place + 4] = random.choice(
                [struct.pack("=I", words), stolen]
            )
        else:
            damaged[start] = 255  # The event is lost.
        (tmp_path / "damaged.ompt").write_bytes(damaged)
        sifted, whole = (
            {each.requirement for each in outcome.findings}
            for outcome in both_ways(monkeypatch, lambda: check_traces([tmp_path / "damaged.ompt"]))
        )
        assert sifted == whole, (start, place)
        caught += whole != clean
    assert caught > 15


def imported(corpus, timeline, *queries):
    """What Perfetto's own importer answers to each query, as rows of text."""
    if not shutil.which("node"):
        pytest.skip("needs node")
    descriptor = Path(perfetto.trace_processor.__file__).with_name("trace_processor.descriptor")
    files = descriptor_pb2.FileDescriptorSet.FromString(descriptor.read_bytes()).file
    stream = message_factory.GetMessages(files)["perfetto.protos.TraceProcessorRpcStream"]
    requests = stream()
    requests.msg.add(request="TPM_APPEND_TRACE_DATA", append_trace_data=timeline.read_bytes())
    requests.msg.add(request="TPM_FINALIZE_TRACE_DATA")
    for query in queries:
        requests.msg.add(request="TPM_QUERY_STREAMING").query_args.sql_query = query
    command = ["node", Path(__file__).with_name("trace_processor.js"), corpus("trace-processor")]
    done = subprocess.run(command, input=requests.SerializeToString(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    answers, rows = [], []
    for reply in stream.FromString(done.stdout).msg:
        assert not reply.append_result.error + reply.query_result.error + reply.fatal_error
        for batch in reply.query_result.batch:
            rows += batch.string_cells.split("\0")[:-1]
            if batch.is_last_batch:
                answers, rows = [*answers, rows], []
    return answers


ERRORS = "select name from stats where value > 0 and severity in ('error', 'data_loss')"
SLICES = """select printf('%d %d %d %d %s %s', ts, dur, depth, track_id, name,
    extract_arg(arg_set_id, 'debug.task_data')) as text from slice order by text"""
ARROWS = """select printf('%d %s %d %s', tail.ts, tail.name, head.ts, head.name) as text from flow
    join slice tail on slice_out = tail.id join slice head on slice_in = head.id order by text"""


def test_perfetto_imports_the_same_timeline_without_errors(recorded, corpus, monkeypatch, tmp_path):
    def export():
        assert export_traces([recorded], tmp_path / "run.pftrace") == []
        return imported(corpus, tmp_path / "run.pftrace", ERRORS, SLICES, ARROWS)

    in_bulk, one_by_one = both_ways(monkeypatch, export)
    errors, slices, arrows = in_bulk
    assert in_bulk == one_by_one
    assert errors == []
    assert len(arrows) >= 4999
    lines = (ROOT / "benchmarks/task_tree.c").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "omp taskwait" in text)
    assert [each for each in slices if f" sync_region: taskwait in grow:{line} " in each]
