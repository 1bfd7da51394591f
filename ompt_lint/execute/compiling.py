"""Compiles scenarios, many to a library, and finds the ones that a compiler refuses."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Literal

from ompt_lint.errors import InputError
from ompt_lint.execute.program import batch_code, entry_point, features
from ompt_lint.execute.toolchain import (
    CompileError,
    Compiler,
    NotImplementedByCompiler,
    compiler_library,
    profile,
    searching,
)
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.modules import Module
from ompt_lint.trace.symbols import places_of

OFFLOAD_LIBRARY = profile()["offload"]["library"]
Refusal = tuple[Literal["unsupported", "error"], str]


@dataclass(frozen=True)
class Program:
    """`owners` has the step of each line of the source. Unless it `is_alone`, the library holds
    other scenarios too.
    """

    library: Path
    function: str
    owners: Sequence[int] = ()
    is_alone: bool = False

    def steps_at(self, addresses: Iterable[int], modules: Iterable[Module]) -> dict[int, int]:
        """For each address, its step; 0 outside the scenario. Without a line it is left out."""
        wanted = set(addresses)
        places, steps = places_of(wanted, modules), {}
        for address in wanted:
            place = places.get(address)
            if not place or Path(place.module) != self.library.resolve():
                steps[address] = 0
            elif place.line and place.line <= len(self.owners):
                steps[address] = self.owners[place.line - 1]
            elif not place.function:
                raise InputError("return addresses need addr2line, from binutils or LLVM")
        return steps


def offload_library(compiler: Compiler) -> Path | None:
    return None if compiler.lacks(["target"]) else compiler_library(compiler, OFFLOAD_LIBRARY)


def compile_all(
    scenarios: Sequence[Scenario], compiler: Compiler, folder: Path, offload: Path | None = None
) -> dict[Scenario, Program | Refusal]:
    programs: dict[Scenario, Program | Refusal] = {}
    batches: dict[tuple[int, bool], list[Scenario]] = defaultdict(list)
    for scenario in scenarios:
        offloads = "target" in features(scenario)
        if lacking := compiler.lacks(features(scenario)):
            programs[scenario] = "unsupported", f"{compiler.name} lacks {', '.join(lacking)}"
        elif offloads and not (offload or compiler.device or offload_library(compiler)):
            programs[scenario] = "unsupported", f"{compiler.name} has no {OFFLOAD_LIBRARY}"
        else:
            batches[scenario.optimize, offloads].append(scenario)
    pending = list(batches.values())
    while pending:
        batch = pending.pop()
        try:
            programs |= _compile(batch, compiler, Path(mkdtemp(dir=folder)), offload)
        except CompileError as error:
            if len(batch) > 1 and "omp.h" not in str(error):
                pending += batch[: len(batch) // 2], batch[len(batch) // 2 :]
            elif isinstance(error, NotImplementedByCompiler):
                programs |= dict.fromkeys(batch, ("unsupported", str(error)))
            else:
                programs |= dict.fromkeys(batch, ("error", f"does not compile: {error}"))
    return programs


def _compile(
    batch: Sequence[Scenario], compiler: Compiler, folder: Path, offload: Path | None
) -> dict[Scenario, Program]:
    language = profile()["languages"][compiler.language]
    source, library = folder / f"scenarios{language['suffix']}", folder / "scenarios.so"
    code = batch_code(batch, compiler.language)
    source.write_text(code.text, encoding="utf-8")
    wanted = {feature for scenario in batch for feature in features(scenario)}
    flags = [
        *compiler.flags(wanted),
        f"-O{batch[0].optimize}",
        "-fPIC",
        *compiler.settings["quiet"],
    ]
    flags += compiler.settings["lines"] * any(scenario.inquires for scenario in batch)
    linking = ["-shared", "-Wl,-z,lazy", "-o", str(library), *language.get("libraries", ())]
    linking += compiler.link_flags
    # The driver supplies the runtime. Offloading needs its own library as well.
    if "target" in wanted:
        if offload:
            (folder / OFFLOAD_LIBRARY).symlink_to(offload)
        beside = (offload or offload_library(compiler) or folder).parent
        linking += searching(beside)
        compiler.run([*flags, source, "-L", folder, *linking])
    else:
        modules = [*compiler.settings["modules"], folder] if compiler.language == "fortran" else []
        compiler.run([*flags, *modules, "-c", source, "-o", source.with_suffix(".o")])
        compiler.run([source.with_suffix(".o"), *linking, *compiler.settings["links"]])
    return {
        each: Program(library, entry_point(i), code.owners, len(batch) == 1)
        for i, each in enumerate(batch)
    }
