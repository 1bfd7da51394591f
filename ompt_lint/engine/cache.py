"""Results kept between runs. An entry that is damaged, stale or unwritable is just a miss."""

import io
import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import ompt_lint
from ompt_lint.cache_folder import cache_folder
from ompt_lint.spec.data import PARSED, RULES_DIR, SPEC_DIR

_SEAL_BYTES = 16
_NOT_USED_BY_CHECK = {"__pycache__", "data", "execute", "fuzz", "model", "report", "scenarios"}


@cache
def _installation() -> bytes:
    """Changes with any file that `check` uses, so a new build never reads an old one's entries."""
    stamp = blake2b(ompt_lint.__version__.encode(), digest_size=_SEAL_BYTES)
    for root in (Path(ompt_lint.__file__).parent, SPEC_DIR, RULES_DIR):
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(set(subfolders) - _NOT_USED_BY_CHECK)
            for name in sorted(names):
                with io.FileIO(f"{folder}/{name}") as file:
                    stamp.update(file.readall())
    return stamp.digest()


@contextmanager
def remembered_documents(use_cache: bool) -> Iterator[None]:
    """Spares the next run parsing our YAML, and validating the user's files again."""
    if not use_cache:
        yield
        return
    store, key = DiskCache(cache_folder()), f"documents of {SPEC_DIR}"
    stored = store.get(key) or {}
    PARSED.update(stored | PARSED)
    yield
    if len(PARSED) > len(stored):
        store.put(key, PARSED)


class DiskCache:
    """A file per key. Each starts with a hash of its content and of this installation."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._key = _installation()

    def get(self, key: str) -> Any:
        with suppress(OSError):
            data = self._path(key).read_bytes()
            if data[:_SEAL_BYTES] == self._seal(key, data[_SEAL_BYTES:]):
                return pickle.loads(data[_SEAL_BYTES:])
        return None

    def put(self, key: str, value: object) -> None:
        # No temporary file is needed: a reader takes a half-written entry for a damaged one.
        data = pickle.dumps(value)
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path(key).write_bytes(self._seal(key, data) + data)

    def _path(self, key: str) -> Path:
        return self._folder / blake2b(os.fsencode(key), digest_size=16).hexdigest()

    def _seal(self, key: str, data: bytes) -> bytes:
        return blake2b(os.fsencode(key) + data, key=self._key, digest_size=_SEAL_BYTES).digest()
