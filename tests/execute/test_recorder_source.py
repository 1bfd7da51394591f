"""A callback or a record is YAML alone, from the tool's C to the event that is read back."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import ompt_lint

EVENT = "  ompt_callback_novel: {id: 90, signature: ompt_callback_novel_t}\nfunctions:"
SIGNATURE = """
  ompt_callback_novel_t:
    section: 6.0 §1
    returns: void
    params:
      - {name: token, type: ompt_data_t}
      - {name: state, type: ompt_state_t}
      - {name: task_data, type: ompt_data_t *}
      - {name: label, type: const char *}
      - {name: delta, type: int}
      - {name: frame_flags, type: int, holds: ompt_frame_flag_t}
"""
# A runtime of one event, which a timer's handler also dispatches as often as it can.
RUNTIME = r"""
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
static void (*novel)(uint64_t, int, void *, const char *, int, int);
static volatile int interruptions;
static int set(int event, void *callback) { if (event == 90) novel = callback; return 5; }
static void *lookup(const char *name) { return strcmp(name, "ompt_set_callback") ? 0 : set; }
static void interrupt(int number) { novel(interruptions++, 0x100, 0, "handler", 0, 0); }
int main(void) {
  void *library = dlopen(getenv("OMP_TOOL_LIBRARIES"), RTLD_NOW);
  void *(*start)(unsigned, const char *) = dlsym(library, "ompt_start_tool");
  void **tool = start(0, "novel");
  ((int (*)(void *, int, void *))tool[0])(lookup, 0, tool + 2);
  novel(UINT64_MAX, 0x41, 0, "caf\xc3\xa9 \"\n", -7, 0x31);
  signal(SIGALRM, interrupt);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 50}, {0, 50}}, 0);
  for (int count = 0; count < 50000; count++) novel(count, 1, 0, 0, 0, 0);
  signal(SIGALRM, SIG_IGN);
  printf("%d", interruptions);
}
"""


def test_a_new_callback_with_every_kind_of_argument_is_recorded_even_in_a_handler(build, tmp_path):
    root = Path(ompt_lint.__file__).parent.parent
    for name in ("ompt_lint", "spec"):
        shutil.copytree(root / name, tmp_path / name)
    callbacks = tmp_path / "spec/callbacks.yaml"
    callbacks.write_text(callbacks.read_text().replace("functions:", EVENT, 1) + SIGNATURE)
    program, _ = build(RUNTIME, "-fno-openmp")
    command = [sys.executable, "-m", "ompt_lint", "record", "-o", "t", "--", program]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ, text=True)
    _, first, *rest, _ = map(json.loads, (tmp_path / "t").read_text().splitlines())
    assert first.pop("site")
    assert first | {"time": 0} == {
        "event": "novel",
        "thread": 1,
        "time": 0,
        "token": 2**64 - 1,
        "state": "ompt_state_wait_lock",
        "task_data": None,
        "label": 'café "\n',
        "delta": -7,
        "frame_flags": ["ompt_frame_application", "ompt_frame_stackaddress"],
    }
    for label, count in ((None, 50000), ("handler", int(printed))):
        assert [event["token"] for event in rest if event["label"] == label] == list(range(count))
    assert int(printed) > 0
