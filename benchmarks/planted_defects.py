"""Plants one defect at a time in a copy of real sources, and counts how many are reported.

python benchmarks/planted_defects.py LLVM_OPENMP_FOLDER [TOOL_SOURCE ...] [--every N]
"""

import argparse
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.engine.check import Settings, check_paths

Mutant = tuple[int, str]  # Where the text was changed, and the new text.
Mutator = Callable[[str], Iterator[Mutant]]

_SITE = r"ompt_callbacks\.ompt_callback\(\w+\)\("
_CALLBACK = re.compile(
    r"^(?:static (?:void|int)\s+)?(?:on_ompt_callback|ompt_tsan|ompt_multiplex_callback|callback)"
    r"_(?!buffer|initialize|finalize)\w+\s*\(([^)]*)\)\s*\{",
    re.MULTILINE,
)


def replacing(pattern: str, replacement: str) -> Mutator:
    """Replaces the pattern's first group, at each match in turn."""

    def mutate(text: str) -> Iterator[Mutant]:
        for match in re.finditer(pattern, text):
            yield match.start(1), text[: match.start(1)] + replacement + text[match.end(1) :]

    return mutate


def reordering(change: Callable[[list[str], int], list[str]]) -> Mutator:
    """Changes each callback's parameter list, at each position in turn."""

    def mutate(text: str) -> Iterator[Mutant]:
        for match in _CALLBACK.finditer(text):
            params = match[1].split(",")
            for changed in (change(params, index) for index in range(len(params))):
                if changed != params:
                    yield (
                        match.start(1),
                        text[: match.start(1)] + ",".join(changed) + text[match.end(1) :],
                    )

    return mutate


def _dropped(params: list[str], index: int) -> list[str]:
    return params[:index] + params[index + 1 :]


def _swapped(params: list[str], index: int) -> list[str]:
    return params[:index] + params[index : index + 2][::-1] + params[index + 2 :]


RUNTIME = {
    "guard of another callback": replacing(
        rf"if \(ompt_enabled\.(ompt_callback_\w+)\)[\s\\{{]*{_SITE}", "ompt_callback_device_unload"
    ),
    "no guard": replacing(rf"if \(ompt_enabled\.(ompt_callback_\w+)\)[\s\\{{]*{_SITE}", "enabled"),
    "constant of another enum": replacing(r"[(,]\s*(ompt_scope_\w+),", "ompt_thread_worker"),
    "misspelt constant": replacing(r"[(,]\s*(ompt_scope_\w+),", "ompt_scope_start"),
    "wrong lock kind": replacing(rf"{_SITE}\s*(ompt_mutex_\w*lock),", "ompt_mutex_atomic"),
    "extra argument": replacing(rf"{_SITE}()", "0, "),
    "lost parenthesis": replacing(r"if \(ompt_enabled\.\w+(\)) \{", ""),
    "lost semicolon": replacing(rf"{_SITE}[^;]*\)(;)", ""),
    "lost reduction end": replacing(r"(OMPT_REDUCTION_END;)", ""),
    "lost reduction begin": replacing(r"(OMPT_REDUCTION_BEGIN;)", ""),
    "wrong payload": replacing(r"instance\.(ptr) =", "value"),
    "OMPT code in every build": replacing(
        r"#if (OMPT_SUPPORT(?: && OMPT_OPTIONAL)?)\n[^#]*ompt_enabled[^#]*#endif", "1"
    ),
}
OFFLOAD = {
    "begin for end": replacing(r"[(,]\s*(ompt_scope_end),", "ompt_scope_begin"),
    "end for begin": replacing(r"[(,]\s*(ompt_scope_begin),", "ompt_scope_end"),
    "wrong operation": replacing(
        r",\s*(ompt_target_data_(?:alloc|transfer\w+|delete)),", "ompt_target_data_associate"
    ),
    "wrong construct": replacing(r"\((ompt_target_(?:\w+_data|update)),", "ompt_target"),
}
HEADER = {
    "renumbered OMPD enumerator": replacing(r"\n  ompd_\w+ +=\s*(\d+),", "77"),
    "OMPD parameter of another type": replacing(r"[(,]\s*(ompd_size_t) \w+[,)]", "short"),
    "renumbered enumerator": replacing(r"\n  ompt_\w+ +=\s*(\d+),", "77"),
    "member or parameter of another type": replacing(
        r"\n  (ompt_id_t|const void \*) ?\w+[;,]", "short "
    ),
}
TOOL = {"dropped parameter": reordering(_dropped), "swapped parameters": reordering(_swapped)}


@dataclass
class Tally:
    caught: int
    missed: list[str]


def tally(paths: list[Path], mutator: Mutator, family: str, every: int) -> Tally:
    """A mutant is caught if it has an error or warning that the original does not."""
    result = Tally(0, [])
    for path in paths:
        original = path.read_text()
        mutants = list(mutator(original))[::every]
        before = _count(path, family) if mutants else {}
        for offset, text in mutants:
            path.write_text(text)
            if any(count > before.get(rule, 0) for rule, count in _count(path, family).items()):
                result.caught += 1
            else:
                result.missed.append(f"{path.name}:{original.count(chr(10), 0, offset) + 1}")
        path.write_text(original)
    return result


def _count(path: Path, family: str) -> dict[str, int]:
    findings = check_paths([path], Settings(select=(family,))).findings
    rules = [finding.rule for finding in findings if finding.severity != "note"]
    return {rule: rules.count(rule) for rule in rules}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openmp", type=Path)
    parser.add_argument("tools", type=Path, nargs="*")
    parser.add_argument("--every", type=int, default=1, help="plant only every Nth defect")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(shutil.copytree(options.openmp, Path(scratch) / "openmp"))
        source = tree / "runtime" / "src"
        runtime = sorted([*source.glob("*.cpp"), *source.glob("*.h")])
        tools = [
            tree / "tools/archer/ompt-tsan.cpp",
            tree / "tools/multiplex/ompt-multiplex.h",
            tree / "runtime/test/ompt/callback.h",
            *(Path(shutil.copy(tool, scratch)) for tool in options.tools),
        ]
        groups = [
            ("emit", RUNTIME, runtime),
            ("header", HEADER, [source / "include/omp-tools.h.var"]),
        ]
        if (device := options.openmp.parent / "offload/src/OpenMP/OMPT/Callback.cpp").exists():
            groups.append(("emit", OFFLOAD, [Path(shutil.copy(device, scratch))]))
        groups += [("tool", TOOL, [tool]) for tool in tools]
        print("| Defect | In | Reported | Missed |\n|---|---|---|---|")
        for family, mutators, paths in groups:
            for name, mutator in mutators.items():
                result = tally(paths, mutator, family, options.every)
                where = paths[0].name if len(paths) == 1 else "runtime/src"
                planted = result.caught + len(result.missed)
                missed = " ".join(result.missed)
                print(f"| {name} | {where} | {result.caught} of {planted} | {missed} |", flush=True)


if __name__ == "__main__":
    main()
