"""The one door to the file system during a check.

It records what each result was computed from, so that the cache can tell when that changed.
"""

import os
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar, cast

from ompt_lint.errors import InputError
from ompt_lint.languages import language_of_name
from ompt_lint.source.file import SourceFile

T = TypeVar("T")
Probe = tuple[Literal["content", "exists", "listing", "sources"], str]
Inputs = dict[Probe, str]
Overlay = Mapping[Path, str | None]


@dataclass(frozen=True)
class Flags:
    """What the user said about how a file is compiled."""

    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    standard: str | None = None


class Store(Protocol):
    def get(self, key: str) -> Any: ...
    def put(self, key: str, value: object) -> None: ...


class Workspace:
    """`overlay` gives some files another text, or with None takes them away."""

    def __init__(self, store: Store | None = None, overlay: Overlay | None = None) -> None:
        self._store = store
        self._overlay = {str(path): text for path, text in (overlay or {}).items()}
        self._files: dict[str, SourceFile | InputError] = {}
        self._listings: dict[str, dict[str, bool]] = {}
        self._answers: Inputs = {}
        self._results: dict[Hashable, tuple[Any, Inputs]] = {}
        self._recording: list[Inputs] = []

    @property
    def result_count(self) -> int:
        return len(self._results)

    def with_text(self, path: Path, text: str) -> "Workspace":
        """A view in which one file reads otherwise. It shares what does not depend on that."""
        overlay = {Path(name): old for name, old in self._overlay.items()}
        view = Workspace(self._store, {**overlay, path: text})
        probe = ("content", str(path))
        view._files = {name: file for name, file in self._files.items() if name != str(path)}
        view._results = {key: item for key, item in self._results.items() if probe not in item[1]}
        return view

    def read(self, path: Path) -> SourceFile:
        """Raises InputError if the file cannot be read as text."""
        file = self._file(str(path))
        if isinstance(file, InputError):
            raise _bare(file)
        return file

    def find(self, path: Path) -> SourceFile | None:
        """For a neighbour that may be absent; an unreadable one is reported by its own check."""
        file = self._file(str(path))
        return None if isinstance(file, InputError) else file

    def _file(self, name: str) -> SourceFile | InputError:
        if name not in self._files:
            self._files[name] = self._load(name)
        self._probe(("content", name))
        return self._files[name]

    def exists(self, path: Path | str) -> bool:
        return bool(self._probe(("exists", str(path))))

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
        if key not in self._results:
            name = f"{compute.__module__}.{compute.__qualname__}{arguments!r}" if keep else ""
            self._results[key] = self.tracked(lambda: compute(self, *arguments), name, keep)
        result, inputs = self._results[key]
        if self._recording:
            self._recording[-1].update(inputs)
        if isinstance(result, InputError):
            raise _bare(result)
        return cast(T, result)

    def tracked(
        self, compute: Callable[[], T], name: str, keep: bool
    ) -> tuple[T | InputError, Inputs]:
        """The result and what it was computed from; from the store while those are unchanged."""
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
        if keep and self._store and not any(("content", path) in inputs for path in self._overlay):
            self._store.put(name, (result, inputs))
        return result, inputs

    def stored(self, name: str) -> tuple[Any, Inputs] | None:
        entry: tuple[Any, Inputs] | None = self._store.get(name) if self._store else None
        for probe, was in entry[1].items() if entry else ():
            if self._answers.get(probe) != was and self._answer(probe) != was:
                return None
        return entry

    def _probe(self, probe: Probe) -> str:
        answer = self._answer(probe)
        if self._recording:
            self._recording[-1][probe] = answer
        return answer

    def _answer(self, probe: Probe) -> str:
        if probe not in self._answers:
            kind, path = probe
            if kind == "content":
                file = self._files.get(path) or self._load(path)
                answer = file.cause if isinstance(file, InputError) else file.digest
            elif kind == "listing":
                answer = repr(self._list(path))
            elif kind == "sources":
                answer = repr(self._sources(path))
            elif path in self._overlay:
                answer = "" if self._overlay[path] is None else "yes"
            else:
                answer = "yes" if os.access(path, os.F_OK) else ""
            self._answers[probe] = answer
        return self._answers[probe]

    def _sources(self, folder: str) -> dict[str, bool]:
        return {
            name: is_folder
            for name, is_folder in self._list(folder).items()
            if name[0] != "." and (is_folder or language_of_name(name))
        }

    def _list(self, folder: str) -> dict[str, bool]:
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

    def _load(self, path: str) -> SourceFile | InputError:
        if path in self._overlay:
            text = self._overlay[path]
            return (
                InputError("no such file", path) if text is None else SourceFile(Path(path), text)
            )
        try:
            return SourceFile.read(Path(path))
        except InputError as error:
            return _bare(error)


def _bare(error: InputError) -> InputError:
    """A copy without a traceback, which would tie the workspace into a cycle and keep it alive."""
    return InputError(error.cause, error.path, error.line)
