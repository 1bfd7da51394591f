"""The peer. It runs only those of its tests that reach a bug's line, up to a failure."""

import re
import signal
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

# Compiles each test once. The library that it links is the same for every bug.
_CACHING_COMPILER = """\
#!/bin/sh
kept="{cache}/$(echo "$*" | cksum | tr ' ' -)"
for word; do [ "$previous" = -o ] && output=$word; previous=$word; done
[ -f "$kept" ] && exec cp "$kept" "$output"
{compiler} "$@" && cp "$output" "$kept"
"""


def reached(folder: Path) -> set[int]:
    """Reads and clears what the programs have noted."""
    hits = folder / "hits"
    found = {n for n, byte in enumerate(hits.read_bytes()) if byte} if hits.exists() else set()
    hits.unlink(missing_ok=True)
    return found


def file_name(test: str) -> str:
    return f"generated-{crc32(test.encode())}.c"


def _sign_of_failure(test: str) -> str:
    """What lit prints if a generated test fails for the reason that its comment states."""
    stated = " ".join(re.findall(r"(?m)^// (.*)", test.partition("#define")[0]))
    if "tally," in test:
        return "found: "
    if "is a memory fault" in stated:
        return f"exit status: -{signal.SIGSEGV}\n"
    if died := re.search(r"died of (SIG\w+)", stated):
        return f"exit status: -{signal.Signals[died[1]]}\n"
    if "(run.no-hang)" in stated:
        return f"exit status: -{signal.SIGALRM}\n"
    return "found: " if "(run.result)" in stated else "# executed command: env"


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

    def _output(self, tests: Iterable[str], **variables: object) -> str:
        options = ["-j1", "-v", "--max-failures=1", "--order=lexical"]
        options += (f"-D{name}={value}" for name, value in variables.items())
        command = [sys.executable, str(self._lit), *options, *(f"{self._tests}/{t}" for t in tests)]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        if "Testing Time" not in output:
            raise SystemExit(f"lit did not run: {output}")
        return output

    def _failing(self, tests: Iterable[str], **variables: object) -> list[str]:
        output = self._output(tests, **variables)
        return re.findall(r"^(?:FAIL|XPASS|UNRESOLVED): libomp :: (\S+)", output, re.MULTILINE)

    def verdict_on(self, test: str | None, **variables: object) -> str:
        """How a generated test ends in LLVM's suite. It is then moved to the work folder."""
        if test is None:
            return "no test"
        name = f"ompt/{file_name(test)}"
        path = self._work / "openmp/runtime/test" / name
        path.write_text(test)
        output = self._output([name], **variables)
        path.replace(self._work / path.name)
        if re.search(r"(?m)^PASS: ", output):
            return "passes"
        return "fails" if _sign_of_failure(test) in output else "fails for another reason"

    def reach(self) -> dict[str, list[int]]:
        """What each test reaches, among those that pass without a bug."""
        source, reach = self._work / "openmp/runtime/test", {}
        for path in sorted((source / "ompt").rglob("*.c*")):
            name = str(path.relative_to(source))
            failed = path.suffix in (".c", ".cpp") and self._failing(
                [name], PLANTED_HITS=self._work
            )
            if (lines := reached(self._work)) and not failed:
                reach[name] = sorted(lines)
        return reach

    def catches(self, bug: int, tests: list[str]) -> str | None:
        """A test that also fails now and then by itself must fail twice."""
        while tests and (failed := self._failing(tests, PLANTED_BUG=bug)):
            if self._failing(failed[:1], PLANTED_BUG=bug):
                return failed[0]
            tests = [test for test in tests if test > failed[0]]
        return None
