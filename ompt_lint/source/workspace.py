"""The one door to the file system during a check.

It records what each result was computed from, so that the cache can tell when that changed.
"""

import os
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, cast

from ompt_lint.errors import InputError
from ompt_lint.languages import language_of_name
from ompt_lint.source.bounds import OUTSIDE, Bounds
from ompt_lint.source.file import SourceFile, digest_of

T = TypeVar("T")
Probe = (
    tuple[Literal["admits", "content", "exists", "listing", "sources"], str]
    | tuple[Literal["found"], tuple[tuple[str, ...], tuple[str, ...]]]
)
Inputs = dict[Probe, str]
Overlay = Mapping[Path, str | None]


class Flags(NamedTuple):
    """What the user said about how a file is compiled."""

    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    standard: str | None = None


class Store(Protocol):
    def get(self, key: str) -> Any: ...
    def put(self, key: str, value: object) -> None: ...


class _Result(NamedTuple):
    """`viewed` are those of the inputs that a view had given another text."""

    value: Any
    inputs: Inputs
    viewed: Inputs


class Workspace:
    """`overlay` gives some files another text, or with None takes them away.

    A file outside the `bounds` cannot be read, and a folder there is empty.
    """

    def __init__(
        self,
        store: Store | None = None,
        overlay: Overlay | None = None,
        bounds: Bounds | None = None,
    ) -> None:
        self._store = store
        self._bounds = bounds
        self._overlay = {str(path): text for path, text in (overlay or {}).items()}
        self._files: dict[str, SourceFile | InputError] = {}
        self._listings: dict[str, dict[str, bool]] = {}
        self._names: dict[str, set[str] | None] = {}
        self._answers: Inputs = {}
        self._viewed: Inputs = {}
        self._viewed_files: dict[str, SourceFile] = {}
        self._results: dict[Hashable, tuple[_Result, ...]] = {}
        self._recording: list[Inputs] = []

    @property
    def result_count(self) -> int:
        return len(self._results)

    def with_text(self, path: Path, text: str) -> "Workspace":
        """A view in which one file reads otherwise. It shares what does not depend on that."""
        view = self._view(SourceFile(path, text))
        view._results = dict(self._results)
        return view

    def through(
        self, file: SourceFile, compute: Callable[..., T], *arguments: Hashable, key: str = ""
    ) -> T:
        """`compute(view, file.path, *arguments)`, where the file has a text made from its own.

        The result is kept for that text, whatever else the file holds. A `key` stands for
        arguments that have no stable repr.
        """
        own: Probe = ("content", str(file.path))
        view = self if self._answer(own) == file.digest else self._view(file)
        name = f"{_name_of(compute)}{file.path}{file.digest}{key or repr(arguments)}"
        result = view._result(name, lambda: compute(view, file.path, *arguments), name, own)
        inputs = {probe: answer for probe, answer in result.inputs.items() if probe != own}
        return cast(T, self._taken(result.value, inputs))

    def _view(self, file: SourceFile) -> "Workspace":
        view = copy(self)
        view._viewed = {**self._viewed, ("content", str(file.path)): file.digest}
        view._viewed_files = {**self._viewed_files, str(file.path): file}
        view._recording = []
        return view

    def read(self, path: Path) -> SourceFile:
        """Raises InputError if the file cannot be read as text."""
        file = self._file(path)
        if isinstance(file, InputError):
            raise _bare(file)
        return file

    def find(self, path: Path) -> SourceFile | None:
        """For a neighbour that may be absent; an unreadable one is reported by its own check."""
        file = self._file(path)
        return None if isinstance(file, InputError) else file

    def _file(self, path: Path) -> SourceFile | InputError:
        name = str(path)
        if name not in self._files and name not in self._viewed_files:
            self._files[name] = self._load(path)
        self._probe(("content", name))
        return self._viewed_files.get(name) or self._files[name]

    def exists(self, path: Path | str) -> bool:
        return bool(self._probe(("exists", str(path))))

    def found(self, folders: tuple[str, ...], names: tuple[str, ...]) -> list[str]:
        """The paths that exist, folder by folder. As one input, it keeps results small."""
        answer = self._probe(("found", (folders, names)))
        return answer.split("\0") if answer else []

    def admits(self, path: Path | str) -> bool:
        return bool(self._probe(("admits", str(path))))

    def withheld(self) -> set[str]:
        """What the result being computed would have read, if it lay within the bounds."""
        inputs = self._recording[-1] if self._recording else {}
        refused = (str(path) for (_, path), answer in inputs.items() if answer == OUTSIDE)
        return set(filter(os.path.exists, refused))

    def entries(self, folder: Path) -> dict[str, bool]:
        """The names in a folder, each with whether it is a folder itself."""
        self._probe(("listing", str(folder)))
        return self._list(str(folder))

    def sources(self, folder: Path) -> dict[str, bool]:
        """As `entries`, less the files that are no source code, whose coming changes nothing."""
        self._probe(("sources", str(folder)))
        return self._sources(str(folder))

    def walk(self, folder: Path) -> list[Path]:
        """The files under a folder, hidden ones left out."""
        paths: list[Path] = []
        for name, is_folder in self.entries(folder).items():
            if not name.startswith("."):
                paths += self.walk(folder / name) if is_folder else [folder / name]
        return paths

    def above(self, path: Path, *names: str) -> Path | None:
        """The nearest of `names` in the folders that hold `path`."""
        candidates = (folder / name for folder in path.parents for name in names)
        return next(filter(self.exists, candidates), None)

    def memo(self, compute: Callable[..., T], *arguments: Hashable, keep: bool = False) -> T:
        """`compute(workspace, *arguments)`, computed once.

        With `keep` the result also outlives the run, so it must pickle and the arguments must
        have a stable repr. An InputError is remembered like a result.
        """
        key = (compute, arguments)
        result = self._known(key) or self._result(
            key,
            lambda: compute(self, *arguments),
            f"{_name_of(compute)}{arguments!r}" if keep else "",
        )
        return cast(T, self._taken(result.value, result.inputs))

    def _known(self, key: Hashable) -> _Result | None:
        for result in self._results.get(key, ()):
            if result.viewed == (self._viewed and self._viewed_among(result.inputs)):
                return result
        return None

    def _result(
        self, key: Hashable, compute: Callable[[], object], name: str, own: Probe | None = None
    ) -> _Result:
        if known := self._known(key):
            return known
        value, inputs = self.tracked(compute, name, bool(name), own)
        result = _Result(value, inputs, self._viewed_among(inputs))
        self._results[key] = (*self._results.get(key, ()), result)
        return result

    def _viewed_among(self, inputs: Inputs) -> Inputs:
        return {probe: digest for probe, digest in self._viewed.items() if probe in inputs}

    def _taken(self, value: object, inputs: Inputs) -> object:
        if self._recording:
            self._recording[-1].update(inputs)
        if isinstance(value, InputError):
            raise _bare(value)
        return value

    def tracked(
        self, compute: Callable[[], T], name: str, keep: bool, own: Probe | None = None
    ) -> tuple[T | InputError, Inputs]:
        """The result and what it was computed from; from the store while those are unchanged.

        What rests on a text that is not on disk is not stored, except on `own`, which `name` holds.
        """
        if keep and (stored := self.stored(name)):
            return stored
        result: T | InputError
        self._recording.append({})
        try:
            result = compute()
        except InputError as error:
            result = _bare(error)
        finally:
            inputs = self._recording.pop()
        if keep and self._store:
            made_up = (*self._viewed, *(("content", path) for path in self._overlay))
            if not any(probe in inputs and probe != own for probe in made_up):
                self._store.put(name, (result, inputs))
        return result, inputs

    def stored(self, name: str) -> tuple[Any, Inputs] | None:
        entry: tuple[Any, Inputs] | None = self._store.get(name) if self._store else None
        for probe, was in entry[1].items() if entry else ():
            if self._answer(probe) != was:
                return None
        return entry

    def _probe(self, probe: Probe) -> str:
        answer = self._answer(probe)
        if self._recording:
            self._recording[-1][probe] = answer
        return answer

    def _answer(self, probe: Probe) -> str:
        if probe in self._viewed:
            return self._viewed[probe]
        if probe not in self._answers:
            self._answers[probe] = self._looked_up(probe)
        return self._answers[probe]

    def _looked_up(self, probe: Probe) -> str:
        if probe[0] == "found":
            return "\0".join(self._found(*probe[1]))
        kind, path = probe
        if kind == "content":
            file = self._files.get(path) or self._load(Path(path))
            return file.cause if isinstance(file, InputError) else file.digest
        if kind == "admits":
            return "" if self._is_outside(path) else "yes"
        if kind == "exists" and path in self._overlay:
            return "" if self._overlay[path] is None else "yes"
        if kind == "exists":
            return "yes" if os.access(path, os.F_OK) else ""
        if self._is_outside(path):
            return OUTSIDE
        return digest_of(repr(self._list(path) if kind == "listing" else self._sources(path)))

    def _found(self, folders: Sequence[str], names: Sequence[str]) -> Iterator[str]:
        for folder in folders:
            present = self._names_in(folder)
            for name in names:
                if present is None or name.lower() in present:
                    path = f"{folder.rstrip('/')}/{name}"
                    if self._answer(("exists", path)):
                        yield path

    def _names_in(self, folder: str) -> set[str] | None:
        """In lower case, to spare tests for the many names that it lacks. None if not known."""
        if folder not in self._names:
            try:
                names = [*os.listdir(folder), *map(os.path.basename, self._overlay)]  # noqa: PTH208
                self._names[folder] = set(map(str.lower, names))
            except (FileNotFoundError, NotADirectoryError):
                self._names[folder] = set()
            except OSError:
                self._names[folder] = None
        return self._names[folder]

    def _sources(self, folder: str) -> dict[str, bool]:
        return {
            name: is_folder
            for name, is_folder in self._list(folder).items()
            if name[0] != "." and (is_folder or language_of_name(name))
        }

    def _is_outside(self, path: str) -> bool:
        return self._bounds is not None and not self._bounds.admits(path)

    def _list(self, folder: str) -> dict[str, bool]:
        if folder not in self._listings and self._is_outside(folder):
            self._listings[folder] = {}
        if folder not in self._listings:
            try:
                with os.scandir(folder) as scan:
                    entries = sorted((e.name, e.is_dir(follow_symlinks=False)) for e in scan)
            except OSError:
                entries = []
            listing = dict(entries)
            for path, text in self._overlay.items():
                parent, _, name = path.rpartition("/")
                if parent == folder:
                    listing.pop(name, None) if text is None else listing.setdefault(name, False)
            self._listings[folder] = listing
        return self._listings[folder]

    def _load(self, path: Path) -> SourceFile | InputError:
        if self._is_outside(name := str(path)):
            return InputError(OUTSIDE, path)
        if name in self._overlay:
            text = self._overlay[name]
            return InputError("no such file", path) if text is None else SourceFile(path, text)
        try:
            return SourceFile.read(path)
        except InputError as error:
            return _bare(error)


def _name_of(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def _bare(error: InputError) -> InputError:
    """A copy without a traceback, which would tie the workspace into a cycle and keep it alive."""
    return InputError(error.cause, error.path, error.line)
