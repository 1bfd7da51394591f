import pytest

from ompt_lint.execute.support import Support
from ompt_lint.exercise.campaign import exercise_tool
from ompt_lint.exercise.examples import build_example
from ompt_lint.exercise.staging import set_stage


@pytest.fixture
def tool(tmp_path):
    """Builds the code of a rule's example. Its path has a space, which LD_PRELOAD cannot hold."""

    def build(code, *flags):
        (tmp_path / "my tool.c").write_text(code)
        return build_example(tmp_path / "my tool.c", *flags)

    return build


@pytest.fixture
def staged(tmp_path):
    return lambda library, **options: set_stage(library, Support(None, tmp_path), (), 10, **options)


@pytest.fixture
def search(tmp_path):
    """A search that is bounded by its scenarios, so that a busy machine finds the same."""

    def run(library, scenarios=4, **options):
        settings = {"seed": 1, "seconds": 300, "timeout": 10, "folder": tmp_path / "out", "jobs": 1}
        return exercise_tool(library, scenarios=scenarios, **settings | options)

    return run


@pytest.fixture
def exercise(cli, tmp_path):
    def run(library, *options, scenarios=16):
        bounds = "--seed", 1, "--scenarios", scenarios, "--time", 300, "--timeout", 10
        return cli("exercise", library, *bounds, "--jobs", 2, *options, cwd=tmp_path)

    return run
