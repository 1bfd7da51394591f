"""Plants one defect at a time in a copy of real sources, and counts how many are reported.

python benchmarks/planted_defects.py LLVM_OPENMP_FOLDER [TOOL_SOURCE ...] [--every N] [--only WORD]
"""

import argparse
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.engine.check import Settings, check_paths
from ompt_lint.source.c.tokens import tokenize

Mutant = tuple[int, str]  # Where the text was changed, and the new text.
Mutator = Callable[[str], Iterator[Mutant]]

_SITE = r"ompt_callbacks\.ompt_callback\(\w+\)\("
_CALL = r"ompt_callbacks\.ompt_callback\(ompt_callback_{}\)\("
_CAST = r"\(ompt_wait_id_t\)\(uintptr_t\)"
_AFTER_A_WAIT = r"\s*(?:\S+wait_id|}\s*#endif\s*(?:if \(cancellable|return status))"
_CLEARS = r"[\w*][^;{}\n]*(?:enter|exit)_frame(?:\.ptr)? = (?:ompt_data_none|NULL);"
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


def exchanging(pattern: str, others: Mapping[str, str]) -> Mutator:
    """Gives each key of `others` its value, where `{}` stands in the pattern."""

    def mutate(text: str) -> Iterator[Mutant]:
        for match in re.finditer(pattern.replace("{}", rf"\b({'|'.join(others)})\b"), text):
            yield match.start(1), text[: match.start(1)] + others[match[1]] + text[match.end(1) :]

    return mutate


def rewriting(pattern: str, template: str) -> Mutator:
    def mutate(text: str) -> Iterator[Mutant]:
        for match in re.finditer(pattern, text):
            yield (
                match.start(),
                text[: match.start()] + match.expand(template) + text[match.end() :],
            )

    return mutate


def _rotated(prefix: str, endings: str) -> dict[str, str]:
    names = [prefix + ending for ending in endings.split()]
    return dict(zip(names, [*names[1:], names[0]], strict=True))


def _guarded(event: str, argument: str = "") -> str:
    guard = rf"if \(ompt_enabled\.ompt_callback_{event}\) \{{\s*"
    return rf"({guard}{_CALL.format(event)}[^;]*{argument}[^;]*;\s*\}})"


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
MEANINGS = {
    "a region's data for a task's, by macro": replacing(
        r"(?<!define )\b(OMPT_CUR_TASK_DATA)\(", "OMPT_CUR_TEAM_DATA"
    ),
    "a task's data for a region's, by macro": replacing(
        r"(?<!define )\b(OMPT_CUR_TEAM_DATA)\(", "OMPT_CUR_TASK_DATA"
    ),
    "region and task exchanged in a call": rewriting(
        r"(&\([^,;]*parallel_data\)|my_parallel_data),([\s\\]*)(&\([^,;]*task_data\)|my_task_data),",
        r"\3,\2\1,",
    ),
    "a region's data asked for as the task's": rewriting(
        r"internal\(0, NULL, (&\w*task_data), NULL, NULL,", r"internal(0, NULL, NULL, NULL, \1,"
    ),
    "a frame for a return address": replacing(
        r"(?<!define )\b(OMPT_GET_RETURN_ADDRESS)\(0", "OMPT_GET_FRAME_ADDRESS"
    ),
    "a return address for a frame": replacing(
        r"(?<!define )\b(OMPT_GET_FRAME_ADDRESS)\(", "OMPT_GET_RETURN_ADDRESS"
    ),
    "a frame is not cleared": replacing(rf"(?<=[;{{)]\n) *({_CLEARS})", ";"),
    "the other frame is cleared": exchanging(
        r"{}(?:\.ptr)? = (?:ompt_data_none|NULL);", _rotated("", "enter_frame exit_frame")
    ),
    "a return before a frame is cleared": rewriting(
        rf"\n#if OMPT_SUPPORT.*\n *if \((?:UNLIKELY\()?ompt_enabled\.enabled.*\n *{_CLEARS}",
        r"\nif (is_done) return;\g<0>",
    ),
    "a wait state is not left": replacing(
        rf"(\S+\.state = (?:prev_state;|ompt_state_work_parallel;(?={_AFTER_A_WAIT})))", ";"
    ),
    "a wait state without its id": replacing(r"(\S+\.wait_id = [^0][^;]*;)", ";"),
    "another construct's wait state": exchanging(
        r"state = {};",
        _rotated("ompt_state_wait_", "ordered critical lock barrier_explicit barrier_teams")
        | _rotated(
            "ompt_state_wait_barrier_", "implicit_parallel implicit_workshare implementation"
        ),
    ),
    "a begin outside a loop, its end inside": rewriting(
        _guarded(r"\w+", "ompt_scope_end") + r"|(OMPT_REDUCTION_END;)",
        r"for (int round = 0; round < 2; round++) { \g<0> }",
    ),
    "a return between begin and end": rewriting(
        r"(?<=\n) *OMPT_REDUCTION_BEGIN;(?=[^#]{0,900}?OMPT_REDUCTION_END)",
        r"\g<0> if (is_done) return;",
    ),
    "acquired with another wait id": replacing(
        _CALL.format("mutex_acquired") + rf"[^;]*{_CAST}(\w+)", "loc"
    ),
    "released with another wait id": replacing(
        _CALL.format("(?:mutex_released|lock_destroy)") + rf"[^;]*{_CAST}(\w+)", "loc"
    ),
    "a return address is not stored": replacing(
        r"(?<!define )\b(OMPT_STORE_RETURN_ADDRESS\(\w+\))", "(void)0"
    ),
    "a store that ends with its block": rewriting(
        r"(?<!define )\bOMPT_STORE_RETURN_ADDRESS\(\w+\);", r"{ \g<0> }"
    ),
    "a return address taken, not handed down": replacing(
        _SITE + r"[^;]*,\s*(codeptr|codeptr_ra|return_address|\*return_address)\);",
        "OMPT_GET_RETURN_ADDRESS(0)",
    ),
    "a write to a copy": rewriting(
        r"(\S+\.ompt_thread_info)\.(state|wait_id) = ([^;]*);",
        r"{ ompt_thread_info_t info = \1; info.\2 = \3; }",
    ),
    "activated and detected exchanged": exchanging(
        r"\| *{}", _rotated("ompt_cancel_", "activated detected discarded_task")
    ),
    "a group of flags is left out": replacing(
        r"(\|\s*ompt_(?:cancel_(?:act|det|dis)\w+|parallel_team|parallel_league))\b(?!;)", ""
    ),
    "a wrong enumerator in a mapping": exchanging(
        r"(?:\w =|return|\?)\s+{}(?=[;\s])",
        _rotated("ompt_cancel_", "parallel loop sections")
        | _rotated("ompt_work_", "sections distribute loop_static loop_dynamic loop_guided")
        | _rotated("ompt_dependence_type_", "in out inout mutexinoutset inoutset out_all_memory")
        | _rotated("ompt_dependence_type_", "sink source")
        | _rotated("ompt_sync_region_barrier_", "explicit implicit_workshare teams")
        | _rotated("ompt_dispatch_", "section distribute_chunk")
        | _rotated("ompt_task_", "initial implicit")
        | _rotated("ompt_parallel_", "league team")
        | _rotated("ompt_task_", "untied final mergeable undeferred"),
    ),
    "two events exchanged": rewriting(
        rf"{_guarded('sync_region(?:_wait)?')}(\s*){_guarded('sync_region(?:_wait)?')}", r"\3\2\1"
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
        comments = [each for each in tokenize(original) if each.kind == "comment"]
        mutants = [
            (offset, text)
            for offset, text in mutator(original)
            if not any(comment.offset <= offset < comment.end for comment in comments)
        ][::every]
        before = _count(path, family) if mutants else Counter()
        for offset, text in mutants:
            path.write_text(text)
            if _count(path, family) - before:
                result.caught += 1
            else:
                result.missed.append(f"{path.name}:{original.count(chr(10), 0, offset) + 1}")
        path.write_text(original)
    return result


def _count(path: Path, family: str) -> Counter[str]:
    findings = check_paths([path], Settings(select=(family,))).findings
    return Counter(each.message + each.rule for each in findings if each.severity != "note")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openmp", type=Path)
    parser.add_argument("tools", type=Path, nargs="*")
    parser.add_argument("--every", type=int, default=1, help="plant only every Nth defect")
    parser.add_argument("--only", default="", help="only defects or groups that have this word")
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
            ("form", "emit", RUNTIME, runtime),
            ("meaning", "emit", MEANINGS, runtime),
            ("header", "header", HEADER, [source / "include/omp-tools.h.var"]),
        ]
        if (device := options.openmp.parent / "offload/src/OpenMP/OMPT/Callback.cpp").exists():
            groups.append(("offload", "emit", OFFLOAD, [Path(shutil.copy(device, scratch))]))
        groups += [(tool.name, "tool", TOOL, [tool]) for tool in tools]
        print("| Group | Defect | Reported | Missed |\n|---|---|---|---|")
        for group, family, mutators, paths in groups:
            caught = planted = 0
            for name in (name for name in mutators if options.only in f"{group} {name}"):
                result = tally(paths, mutators[name], family, options.every)
                count, missed = result.caught + len(result.missed), " ".join(result.missed)
                print(f"| {group} | {name} | {result.caught} of {count} | {missed} |", flush=True)
                caught, planted = caught + result.caught, planted + count
            if planted:
                print(f"| {group} | all | {caught} of {planted} | |")


if __name__ == "__main__":
    main()
