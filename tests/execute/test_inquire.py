"""`record --inquire` stores the runtime's answers for any program, and `trace` judges them."""

import json
import re
from pathlib import Path

import pytest

PROGRAM = """
int main(void) {
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskloop
  for (int i = 0; i < 4; i++) {}
}
"""


@pytest.fixture
def broken(cli, tmp_path):
    """Records a command, and returns the requirements that its trace breaks."""

    def run(command, environment, *options):
        trace = tmp_path / "run.ompt"
        done = cli("record", "-o", trace, *options, "--", *command, env=environment)
        assert done.returncode == 0, done.stderr
        report = json.loads(cli("trace", trace, "--format", "json").stdout)
        return set(re.findall(r"\((\w+\.[a-z-]+)\)", str(report["findings"])))

    return run


def test_a_return_address_in_the_runtime_shows_only_when_asked_for(build, broken, corpus):
    program, environment = build(PROGRAM)
    runtime = "--runtime", corpus("runtime-23")
    assert "addresses.not-in-runtime" in broken([program], environment, "--inquire", *runtime)
    assert "addresses.not-in-runtime" not in broken([program], environment, *runtime)


@pytest.mark.parametrize(
    ("defect", "expected"),
    [
        ("none", set()),
        ("no-flush-entry", {"target.tracing-entry-points"}),
        ("foreign-buffer", {"target.buffer-lifetime"}),
        ("record-kept", {"target.trace-records"}),
    ],
)
def test_a_device_s_trace_buffers_are_judged(build, broken, defect, expected):
    program, environment = build(Path(__file__).with_name("traced_device.c").read_text())
    found = broken([program, defect], environment, "--inquire")
    assert {name for name in found if name.startswith("target.")} == expected
