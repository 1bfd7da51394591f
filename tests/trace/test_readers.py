import json
import os
import shutil
import subprocess
from itertools import chain, zip_longest
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import build_scenario
from ompt_lint.trace.check import check_traces
from ompt_lint.trace.events import json_lines
from ompt_lint.trace.readers import open_trace

SCENARIO = build_scenario({"version": 1, "steps": [{"parallel": {"steps": ["task", "lock"]}}]}, "s")
JSONL = "".join(json_lines(*expected_trace(SCENARIO)))
CALLBACK_H = """\
0: NULL_POINTER=(nil)
7: ompt_event_thread_begin: thread_type=ompt_thread_initial=1, thread_id=7
7: ompt_event_initial_task_begin: parallel_id=8, task_id=9, actual_parallelism=1, index=1, flags=1
7: ompt_event_init_lock: wait_id=44, hint=0, impl=2, codeptr_ra=0x40
7: ompt_event_wait_lock: wait_id=44, hint=0, impl=2, codeptr_ra=0x41
7: ompt_event_acquired_lock: wait_id=44, codeptr_ra=0x41
7: ompt_event_release_lock: wait_id=44, codeptr_ra=0x42
7: ompt_event_task_create: parent_task_id=9, parent_task_frame.exit=(nil), new_task_id=1a, \
task_type=ompt_task_explicit|ompt_task_undeferred=134217732, has_dependences=no
7: ompt_event_task_schedule: first_task_id=9, second_task_id=1a, \
prior_task_status=ompt_task_switch=7
7: ompt_event_task_schedule: first_task_id=1a, second_task_id=9, \
prior_task_status=ompt_task_complete=1
7: ompt_event_task_end: task_id=1a
7: ompt_event_initial_task_end: parallel_id=0, task_id=9, actual_parallelism=0, index=1
7: ompt_event_thread_end: thread_id=7
0: ompt_event_runtime_shutdown
"""
REGISTERED = "thread_begin thread_end implicit_task task_create task_schedule mutex_acquire \
mutex_acquired mutex_released nest_lock dependences device_initialize"
OMPT_PRINTF = "".join(f"[-1][tool_initialize] {name:>18} = always\n" for name in REGISTERED.split())
OMPT_PRINTF += """\
[0][callback_thread_begin] thread_type = initial | thread_data = 0x10
[0][callback_implicit_task] endpoint = begin | parallel_data->value = 0 (0x20) | \
task_data->value = 5 (0x30) | actual_parallelism = 1 | index = 1 | flags = initial
[0][callback_device_initialize] device_num = 0 | type = cpu | device = 0x1 | lookup = (nil)
[0][callback_device_initialize] device_num = 0 | set_trace_ompt not found
[0][callback_mutex_acquire] kind = lock | hint = 0 | impl = 2 | wait_id = 44 | codeptr_ra = 0x1
[0][callback_mutex_acquired] kind = lock | wait_id = 44 | codeptr_ra = 0x1
[0][callback_mutex_released] kind = lock | wait_id = 44 | codeptr_ra = 0x1
[0][callback_task_create] encountering_task_data->value = 5 (0x30) | encountering_task_frame = 0x2 \
| new_task_data->value = 6 (0x40) | flags = explicit_undeferred | has_dependences = 1
[0][callback_dependences] task_data->value = 6 (0x40) | deps = 0x50 | ndeps = 1
[0][callback_dependences] deps[0].variable_addr = 0x60 | deps[0].dependence_type = in
[0][callback_task_schedule] prior_task_data->value = 5 (0x30) | prior_task_status = switch | \
next_task_data->value = 6 (0x40)
[0][callback_task_schedule] prior_task_data->value = 6 (0x40) | prior_task_status = complete | \
next_task_data->value = 5 (0x30)
[0][callback_implicit_task] endpoint = end | parallel_data->value = 666666666 ((nil)) | \
task_data->value = 5 (0x30) | actual_parallelism = 0 | index = 1 | flags = initial
[0][callback_thread_end] thread_data = 0x10
[0][tool_finalize] tool_data = 0x70
"""
FORMATS = {"jsonl": JSONL, "callback.h": CALLBACK_H, "ompt-printf": OMPT_PRINTF}
SAVED = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "program output": lambda text: "starting\n" + text.replace("\n", "\nsum = {3}: \xe9\n"),
    "no last newline": lambda text: text.rstrip(),
}


@pytest.fixture
def check(tmp_path):
    def run(content):
        path = tmp_path / "trace"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return check_traces([path])

    return run


def without(text, word):
    lines = text.splitlines(keepends=True)
    del lines[max(i for i, line in enumerate(lines) if word in line)]
    return "".join(lines)


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("name", FORMATS)
def test_a_trace_reads_the_same_however_it_was_saved(check, name, save):
    clean = check(SAVED[save](FORMATS[name]))
    assert (clean.findings, clean.unchecked) == ([], [])
    damaged = check(SAVED[save](without(FORMATS[name], "acquired")))
    assert "(locks.acquire-first)" in damaged.findings[0].message


def test_callback_h_sorted_by_thread_is_still_complete(check):
    lines = sorted(without(CALLBACK_H, "thread_end").splitlines(True), key=lambda line: line[0])
    assert {finding.rule for finding in check("".join(lines)).findings} == {"trace/missing-event"}


def test_a_callback_that_callback_h_could_not_register_is_not_missed(check):
    refusal = "0: Could not register callback 'ompt_callback_mutex_acquired'\n"
    assert check(refusal + without(CALLBACK_H, "acquired")).findings == []


def test_output_between_ompt_printf_s_thread_and_event_is_bridged_or_named(check):
    def split_by(output):
        return check(
            OMPT_PRINTF.replace("[callback_mutex_acquired]", f"{output}[callback_mutex_acquired]")
        )

    assert split_by(" 0 99\n").exit_status() == split_by("sum").exit_status() == 0
    assert "which thread" in split_by("\n[3] done\n").unchecked[0].cause


def test_ompt_printf_arguments_become_the_interface_s(tmp_path):
    (tmp_path / "trace").write_text(OMPT_PRINTF)
    with open_trace(tmp_path / "trace") as (_, stream):
        events = {event["event"]: event for event in stream}
    assert events["task_create"]["flags"] == ("ompt_task_explicit", "ompt_task_undeferred")
    assert events["task_schedule"]["prior_task_status"] == "ompt_task_complete"
    assert events["implicit_task"]["parallel_data"] is None


HEADER = JSONL.partition("\n")[0] + "\n"


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", None, "no OMPT events found"),
        (HEADER, None, "holds no events"),
        (JSONL.encode("utf-16"), 1, "not UTF-8 text"),
        (JSONL.removeprefix(HEADER), 1, "header line"),
        (JSONL.replace('"version":1', '"version":2'), 1, "version 2"),
        (HEADER + '{"event":"wrok","thread":1}\n', 2, "did you mean 'work'"),
        (HEADER + '{"event":"thread_end","thread":1}\n', 2, "lacks 'thread_data'"),
        (HEADER + '{"event":"thread_end","thread":1,"thread_data":[]}\n', 2, "an id or null"),
        (HEADER + '{"event":"thread_end","thr', 2, "cut short"),
        (HEADER + '{"eve', 2, "cut short"),
        (HEADER + HEADER, 2, "a second trace"),
        ("x" * (2 << 20), 1, "limit"),
        ("7: ompt_event_lunch: at=12\n", 1, "unknown event"),
        ("7: ompt_event_loop_begin: task_id=9\n", 1, "lacks its"),
        ("[0][callback_thread_begin]\n", 1, "OMPT_PRINTF_MODE=3"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_reported_with_its_line(check, content, line, cause):
    outcome = check(content)
    [entry] = outcome.unchecked
    assert (entry.line, outcome.exit_status()) == (line, 2)
    assert cause in entry.cause


JUNK = st.sampled_from([None, -1, 0, 2**70, True, 1.5, "x", [], [[]], {}, ["ompt_task_untied"]])


@given(st.data())
def test_no_argument_s_value_brings_the_checker_down(tmp_path_factory, data):
    records = [json.loads(line) for line in JSONL.splitlines()]
    for _ in range(3):
        record = data.draw(st.sampled_from(records))
        record[data.draw(st.sampled_from(sorted(record)))] = data.draw(JUNK)
    path = tmp_path_factory.mktemp("junk") / "trace"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    outcome = check_traces([path])
    assert all(1 <= finding.line <= len(records) for finding in outcome.findings)


def test_command_reads_standard_input_and_prints_json(cli):
    done = cli("trace", "-", "--format", "json", input=without(CALLBACK_H, "acquired"))
    assert done.returncode == 1
    assert json.loads(done.stdout)["findings"][0]["line"] == 5


def test_command_says_what_a_trace_cannot_show(cli):
    done = cli("trace", "-", "-v", input=CALLBACK_H)
    assert done.returncode == 0
    assert "worksharing.chunks" in done.stderr


PROGRAM = """
#include "callback.h"
int main(void) {
  omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
  #pragma omp parallel num_threads(3)
  {
    #pragma omp for schedule(static)
    for (int i = 0; i < 6; i++) { omp_set_nest_lock(&lock); omp_unset_nest_lock(&lock); }
    #pragma omp single
    #pragma omp taskgroup
    #pragma omp task
    {}
  }
  #pragma omp teams num_teams(2)
  {}
}
"""


@pytest.mark.parametrize("release", [14, 19])
def test_what_llvm_s_own_callback_h_prints_is_clean(corpus, tmp_path, check, release):
    include = corpus(f"llvm-{release}") / "openmp/runtime/test/ompt"
    library = corpus(f"runtime-{release}") / "lib/libomp.so"
    compiler = shutil.which("clang-19") or pytest.skip("needs clang-19")
    (tmp_path / "p.c").write_text(PROGRAM)
    (tmp_path / "libomp.so.5").symlink_to(library)
    command = [compiler, "-fopenmp", "-w", f"-I{include}", "p.c", "-o", "p"]
    subprocess.run(command, cwd=tmp_path, check=True)
    environment = {**os.environ, "LD_LIBRARY_PATH": str(tmp_path)}
    text = subprocess.check_output([tmp_path / "p"], env=environment, text=True)
    by_thread = sorted(text.splitlines(True), key=lambda line: int(line.partition(":")[0]))
    for form in (text, "".join(by_thread)):
        outcome = check(form)
        assert (outcome.findings, outcome.unchecked) == ([], [])
    assert check(without(text, "single_others_end")).findings[0].rule == "trace/missing-event"


def test_a_newer_callback_h_names_the_cancelled_task_task_id(check):
    cancel = "7: ompt_event_cancel: task_id={}, flags=ompt_cancel_loop|ompt_cancel_activated=20\n"
    before, word, after = CALLBACK_H.partition("7: ompt_event_init_lock")
    assert check(before + cancel.format(9) + word + after).exit_status() == 0
    assert (
        "cancel.binding" in check(before + cancel.format("1f") + word + after).findings[0].message
    )


LABELS = {
    "ctest": "1{}: ",
    "srun": " {}: ",
    "Open MPI 4": "[1,{}]<stdout>:",
    "Open MPI 5": "[prterun-node-7@1,{}]<stdout>: ",
    "MPICH": "[{}] ",
    "PALS": "x3006c0s13b0n0.hsn.cm.example 1{}: ",
    "mpirun in ctest": "3: [1,{}]<stdout>:",
}


@pytest.mark.parametrize("label", LABELS.values(), ids=LABELS)
@pytest.mark.parametrize("name", FORMATS)
def test_labelled_processes_are_judged_apart(check, name, label):
    texts = FORMATS[name], without(FORMATS[name], "acquired")
    ranks = [[label.format(n) + line for line in t.splitlines(True)] for n, t in enumerate(texts)]
    assert check("Start\n" + "".join(ranks[0]) + "Passed\n").exit_status() == 0
    outcome = check("".join(chain(*zip_longest(*ranks, fillvalue=""))))
    assert outcome.unchecked == []
    process = f"process {label.format(1).strip().removesuffix(':')}: "
    assert {finding.message.startswith(process) for finding in outcome.findings} == {True}


def test_open_mpi_s_tag_in_the_middle_of_a_line_is_bridged(check):
    tagged = "".join(f"[1,0]<stdout>:{line}" for line in CALLBACK_H.splitlines(True))
    broken = tagged.replace("acquired_lock", "acqu[1,1]<stdout>:hello\n[1,0]<stdout>:ired_lock")
    assert check(broken).exit_status() == 0


def test_processes_without_labels_are_refused_not_accused(check):
    outcome = check("".join(line * 2 for line in CALLBACK_H.splitlines(True)))
    assert (outcome.findings, "--tag-output" in outcome.unchecked[0].cause) == ([], True)


def test_closed_standard_input_is_named(cli):
    done = cli("trace", "-", preexec_fn=lambda: os.close(0))
    assert (done.returncode, "standard input is closed" in done.stdout) == (2, True)


def test_a_time_limit_is_not_compared_with_null(check):
    [finding] = check(HEADER + '{"event":"exit","thread":0,"timeout":3}\n').findings
    assert (finding.rule, finding.expected) == ("trace/hang", None)
    assert check(HEADER + '{"event":"exit","thread":0,"status":0}\n').exit_status() == 2


@pytest.mark.parametrize("name", ["recorded-by-0.1.0.jsonl", "compact-version-1.ompt"])
def test_traces_that_earlier_releases_wrote_open_whole(name):
    path = Path(__file__).with_name("stored") / name
    with open_trace(path) as (header, stream):
        events = list(stream)
    chunks = sorted((e["start"], e["iterations"]) for e in events if e["event"] == "dispatch")
    assert chunks == [(0, 2), (2, 2), (4, 2), (6, 1)]
    assert (header.always("work"), events[-1]["status"]) == (True, 0)
    assert check_traces([path]).exit_status() == 0


@given(st.data())
def test_no_damage_to_a_compact_trace_brings_the_checker_down(tmp_path_factory, data):
    content = bytearray(
        (Path(__file__).with_name("stored") / "compact-version-1.ompt").read_bytes()
    )
    places = st.integers(0, 127) | st.integers(0, len(content) - 1)
    for place in data.draw(st.lists(places, max_size=4)):
        content[place] = data.draw(st.integers(0, 255))
    path = tmp_path_factory.mktemp("damaged") / "trace"
    path.write_bytes(content)
    assert all(finding.line >= 1 for finding in check_traces([path]).findings)


@pytest.mark.parametrize("kept", [3, 100, 2000, -1])
def test_a_compact_trace_that_is_cut_short_says_so(check, kept):
    content = (Path(__file__).with_name("stored") / "compact-version-1.ompt").read_bytes()
    assert "cut short" in check(content[:kept]).unchecked[0].cause


@pytest.mark.parametrize(
    ("right", "flipped"),
    [
        (b'"ompt_thread_t"', b'"ompt_thread_u"'),
        (b'"initial_value"', b'"initial_valud"'),
        (b'"index"', b'"indey"'),
    ],
)
def test_a_flipped_bit_in_the_table_is_named(check, right, flipped):
    content = (Path(__file__).with_name("stored") / "compact-version-1.ompt").read_bytes()
    assert "table is damaged" in check(content.replace(right, flipped)).unchecked[0].cause
