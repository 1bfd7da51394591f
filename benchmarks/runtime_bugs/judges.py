"""The two judges. Each runs only those of its tests that reach a bug's line, up to a failure."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from ompt_lint.execute.bench import Result, open_bench
from ompt_lint.execute.conform import run_suite, unsteady_findings
from ompt_lint.execute.known import known_failures_text, read_gate
from ompt_lint.execute.pace import PACES
from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.model.scenario import Scenario, builtin_suite
from ompt_lint.trace.requirements import Strictness

_TIMEOUT = 5
# Compiles each test once. The library that it links is the same for every bug.
_CACHING_COMPILER = """\
#!/bin/sh
kept="{cache}/$(echo "$*" | cksum | tr ' ' -)"
for word; do [ "$previous" = -o ] && output=$word; previous=$word; done
[ -f "$kept" ] && exec cp "$kept" "$output"
{compiler} "$@" && cp "$output" "$kept"
"""


def _reached(folder: Path) -> set[int]:
    """Reads and clears what the programs have noted."""
    hits = folder / "hits"
    found = {n for n, byte in enumerate(hits.read_bytes()) if byte} if hits.exists() else set()
    hits.unlink(missing_ok=True)
    return found


class Lit:
    """LLVM's tests in runtime/test/ompt, under LLVM's own lit."""

    def __init__(self, work: Path, compiler: str, tools: Path) -> None:
        self._work, self._lit = work, tools.parent / "build/utils/lit/lit.py"
        self._tests = work / "build/runtime/test"
        (work / "lit-cache").mkdir(exist_ok=True)
        site = self._tests / "lit.site.cfg"
        text = site.read_text().partition("# Planted")[0]
        for key, command in (("c", compiler), ("cxx", compiler.replace("clang", "clang++"))):
            wrapper = work / f"cached-{key}"
            wrapper.write_text(_CACHING_COMPILER.format(cache=work / "lit-cache", compiler=command))
            wrapper.chmod(0o755)
            text = re.sub(rf'(test_{key}_compiler = )".*"', rf'\1"{wrapper}"', text)
        site.write_text(text + "# Planted\nconfig.environment.update(lit_config.params)\n")

    def _failing(self, tests: Iterable[str], **variables: object) -> list[str]:
        options = ["-j1", "--max-failures=1", "--order=lexical"]
        options += (f"-D{name}={value}" for name, value in variables.items())
        command = [sys.executable, str(self._lit), *options, *(f"{self._tests}/{t}" for t in tests)]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        if "Testing Time" not in output:
            raise SystemExit(f"lit did not run: {output}")
        return re.findall(r"^(?:FAIL|XPASS|UNRESOLVED): libomp :: (\S+)", output, re.MULTILINE)

    def reach(self) -> dict[str, list[int]]:
        """What each test reaches, among those that pass without a bug."""
        source, reach = self._work / "openmp/runtime/test", {}
        for path in sorted((source / "ompt").rglob("*.c*")):
            name = str(path.relative_to(source))
            failed = path.suffix in (".c", ".cpp") and self._failing(
                [name], PLANTED_HITS=self._work
            )
            if (reached := _reached(self._work)) and not failed:
                reach[name] = sorted(reached)
        return reach

    def catches(self, bug: int, tests: list[str]) -> str | None:
        """A test that also fails now and then by itself must fail twice."""
        while tests and (failed := self._failing(tests, PLANTED_BUG=bug)):
            if self._failing(failed[:1], PLANTED_BUG=bug):
                return failed[0]
            tests = [test for test in tests if test > failed[0]]
        return None


class Conform:
    """The built-in suite, held to the known failures of the build without a bug."""

    def __init__(self, stack: ExitStack, work: Path, command: str) -> None:
        self._compiler = find_compiler(command)
        self._runtime = find_runtime(work / "build/runtime/src/libomp.so", self._compiler)
        self._bench = stack.enter_context(
            open_bench([self._compiler], [self._runtime], Strictness(), _TIMEOUT)
        )
        self._programs = self._bench.compile(builtin_suite(), self._compiler, self._bench.folder)
        known = work / f"known-{self._compiler.family}.yaml"
        if not known.exists():
            run = run_suite(
                [self._runtime.path], compiler=command, repeats=len(PACES), timeout=_TIMEOUT
            )
            known.write_text(known_failures_text([*run.results, *run.repeats]))
        self._gate = read_gate(known)
        self._reach: dict[Scenario, set[int]] = {}
        folder = Path(mkdtemp(dir=self._bench.folder))
        for scenario in self._programs:
            self._run(scenario, PLANTED_HITS=str(folder))
            self._reach[scenario] = _reached(folder)
        shutil.rmtree(folder)

    def _run(self, scenario: Scenario, **variables: str) -> Result:
        environment = {**self._bench.environments[self._runtime], **variables}
        bench = replace(self._bench, environments={self._runtime: environment})
        return bench.run(scenario, self._programs[scenario], self._compiler, self._runtime)

    def reaches(self, bug: int) -> bool:
        return any(bug in reached for reached in self._reach.values())

    def catches(self, bug: int) -> str | None:
        reaching = [scenario for scenario, reached in self._reach.items() if bug in reached]
        for scenario in sorted(reaching, key=lambda each: not each.inquires):
            again = partial(self._run, scenario, PLANTED_BUG=str(bug))
            result = again()
            if result.verdict == "error" or self._gate.losses(result):
                return f"{scenario.name}: {result.reason or self._gate.losses(result)[0]}"
            new = self._gate.news(result)
            new = new and new - unsteady_findings(self._gate, result, again)
            # What also shows without the bug is no catch.
            if new and (new := new - self._gate.news(self._run(scenario))):
                return f"{scenario.name}: {min(new)[0]}, {min(new)[2][:160]}"
        return None
