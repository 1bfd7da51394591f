"""Which file names are source code, and in which language."""

from pathlib import Path

_SUFFIXES = {
    "c": ".c",
    "c++": ".cc .cpp .cxx .c++ .hh .hpp .hxx .cu .hip",
    "header": ".h .inc .def",
    "opencl": ".cl",
    "fortran-free": ".f90 .f95 .f03 .f08 .f18",
    "fortran-fixed": ".f .for .ftn .f77 .fpp",
    "tablegen": ".td",
}
_LANGUAGES = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
C_FAMILY = frozenset({"c", "c++", "header"})


def language_of(path: Path) -> str | None:
    return language_of_name(path.name)


def language_of_name(name: str) -> str | None:
    """A key of `_SUFFIXES`. A build template such as omp-tools.h.var counts as its product."""
    stem, _, suffix = name.rpartition(".")
    if suffix in ("var", "in", "cmake"):
        stem, _, suffix = stem.rpartition(".")
    return None if not stem else "c++" if suffix == "C" else _LANGUAGES.get(f".{suffix.lower()}")


def is_header(path: Path) -> bool:
    return language_of(path) == "header" or path.suffix.lower() in (".hh", ".hpp", ".hxx")
