"""The variables and files that a scenario's process starts with."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.execute.compiling import OFFLOAD_LIBRARY, offload_library
from ompt_lint.execute.recorder_source import c_file
from ompt_lint.execute.support import SHARED, Support
from ompt_lint.execute.toolchain import Compiler, Runtime, prepended, profile
from ompt_lint.model.activation import Activation
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.requirements import selects


def scenario_environment(scenario: Scenario) -> dict[str, str]:
    """What the scenario's program needs beyond the profile's fixed settings."""
    steps = [{**step.facts, "kind": step.kind} for step in scenario.steps.values()]
    environment: dict[str, str] = {}
    for entry in profile()["runtime"]["step_environment"]:
        if any(selects(entry["when"], step) for step in steps):
            environment |= entry["set"]
    if any(step.path.count("parallel") > 1 for step in scenario.steps.values()):
        environment["OMP_MAX_ACTIVE_LEVELS"] = str(scenario.active_levels)
    if scenario.document.get("spin"):
        environment |= profile()["runtime"]["spinning"]
    for setting, variable in profile()["runtime"]["setting_variables"].items():
        if setting in scenario.document:
            environment[variable] = str(scenario.document[setting])
    return environment


def tool_environment(scenario: Scenario) -> dict[str, str]:
    """What the tool is to register and to ask."""
    settings = {
        "OMPT_LINT_CALLBACKS": [*scenario.callbacks, *scenario.unregistered],
        "OMPT_LINT_UNREGISTER": scenario.unregistered,
        "OMPT_LINT_ASK": sorted({s["about"] for s in scenario.steps.values() if s["about"]}),
        "OMPT_LINT_INQUIRE": ["1"] * (scenario.inquires or scenario.has("sample")),
        "OMPT_LINT_ONLY_PAUSE": ["1"] * (scenario.has("sample") and not scenario.inquires),
    }
    return {name: ",".join(values) for name, values in settings.items() if values}


@dataclass(frozen=True)
class OfferedTools:
    """The libraries that stand for the tools of a scenario's `start`."""

    tool: Path
    no_tool: Path

    @classmethod
    def build(cls, support: Support) -> "OfferedTools":
        tool = support.build("offered-tool.so", c_file("offered-tool.c"), *SHARED)
        return cls(tool, support.build("no-tool.so", "int no_tool;\n", *SHARED))

    def offer(
        self, activation: Activation, runtime: Runtime, environment: dict[str, str], folder: Path
    ) -> None:
        paths = {name: folder / f"{name}.so" for name in activation.tools}
        for name, path in paths.items():
            if not name.endswith("missing"):
                # A copy, since the loader takes two names of one file for one library.
                shutil.copy(self.no_tool if name.endswith("no-tool") else self.tool, path)
        libraries = (str(paths[name]) for name in activation.libraries)
        environment["OMP_TOOL_LIBRARIES"] = os.pathsep.join(libraries)
        if activation.omp_tool != "unset":
            environment["OMP_TOOL"] = activation.omp_tool
        if activation.log:
            log = folder / "log" if activation.log is True else activation.log
            environment["OMP_TOOL_VERBOSE_INIT"] = str(log)
        if activation.preloaded:
            ahead = "".join(f"{name}:" for name in runtime.names[:1] if activation.after_runtime)
            preloaded = ahead + str(paths[activation.preloaded])
            environment["LD_PRELOAD"] = prepended(environment, "LD_PRELOAD", preloaded)


def link_offload(library: Path, compilers: Sequence[Compiler], folder: Path) -> Path:
    """A folder where the library answers to its own names and to those of the compilers'."""
    folder.mkdir(parents=True)
    own = (path for path in map(offload_library, compilers) if path)
    for name in {OFFLOAD_LIBRARY, library.name, *(path.resolve().name for path in own)}:
        (folder / name).symlink_to(library)
    return folder
