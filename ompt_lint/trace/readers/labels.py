"""Takes apart output in which ctest or a launcher has labelled each line with its process."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

Lines = Iterator[tuple[int, str]]

SECOND_PROCESS = (
    "a second process prints here; give each its own file, or have the launcher label the lines "
    "(mpirun --tag-output, srun --label)"
)
# Open MPI's --tag-output. It labels each piece that it reads, also in the middle of a line.
_TAG = r"\[[\w.@-]+,\d+\]<std(?:out|err)>: ?"
# Also ctest -V and srun --label, MPICH's -prepend-rank, and the host and rank of Cray's PALS.
_LABEL = rf"(?:{_TAG}| *\d{{1,7}}: |\[\d+\] |[A-Za-z][\w.-]* \d{{1,7}}: )"
_MAX_DEPTH = 3
_LINES_HELD = 20_000


def label_depth(line: str, is_known: Callable[[str], bool]) -> int | None:
    """How many labels stand before what a reader knows, or None if it knows nothing here."""
    for depth in range(_MAX_DEPTH, -1, -1):
        labels = re.match(f"{_LABEL}{{{depth}}}", line)
        if labels and is_known(line[labels.end() :]):
            return depth
    return None


def split_by_label(lines: Lines, depth: int, folder: Path) -> dict[str, Callable[[], Lines]]:
    """Sorts the lines into a file for each label. They keep their numbers."""
    files: dict[str, Path] = {}
    held: dict[str, list[str]] = defaultdict(list)

    def spill() -> None:
        for label, texts in held.items():
            path = files.setdefault(label, folder / str(len(files)))
            with path.open("a", encoding="utf-8", newline="\n") as stream:
                stream.writelines(texts)
        held.clear()

    for count, (label, number, text) in enumerate(_whole_lines(lines, depth), 1):
        held[label].append(f"{number} {text}")
        if not count % _LINES_HELD:
            spill()
    spill()
    return {label: partial(_spilled, path) for label, path in files.items()}


def _whole_lines(lines: Lines, depth: int) -> Iterator[tuple[str, int, str]]:
    labelled, tag = re.compile(f"{_LABEL}{{{depth}}}"), re.compile(f"({_TAG})")
    begun: dict[str, str] = {}
    for number, line in lines:
        labels = labelled.match(line)
        first = labels[0] if labels else ""
        pieces = tag.split(line[len(first) :])
        names = [first, *(tag.sub("", first) + later for later in pieces[1::2])]
        for name, piece in zip(names, pieces[::2], strict=True):
            label = name.strip().removesuffix(":")
            text = begun.pop(label, "") + piece
            if text.endswith("\n"):
                yield label, number, text
            else:
                begun[label] = text
    yield from ((label, number, text + "\n") for label, text in begun.items())


def _spilled(path: Path) -> Lines:
    with path.open(encoding="utf-8", newline="\n") as stream:
        for line in stream:
            number, _, text = line.partition(" ")
            yield int(number), text
