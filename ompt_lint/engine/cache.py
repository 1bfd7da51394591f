"""The results that `check` keeps between runs."""

import io
import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b, sha256
from pathlib import Path
from typing import Any

import ompt_lint
from ompt_lint.cache import SealedFolder, user_cache
from ompt_lint.spec.data import PARSED, RULES_DIR, SPEC_DIR

_NOT_USED_BY_CHECK = {
    Path(ompt_lint.__file__).parent: {
        "blame", "data", "execute", "exercise", "fuzz", "model", "report", "trace", "triage"
    },
    SPEC_DIR: {"scenarios"},
    RULES_DIR: set(),
}  # fmt: skip


@cache
def _installation() -> bytes:
    """Changes with any file that `check` uses, so a new build never reads an old one's entries."""
    stamp = sha256(ompt_lint.__version__.encode())
    for root, unused in _NOT_USED_BY_CHECK.items():
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(set(subfolders) - unused - {"__pycache__"})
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
    store, key = DiskCache(user_cache()), f"documents of {SPEC_DIR}"
    stored = store.get(key) or {}
    PARSED.update(stored | PARSED)
    yield
    if len(PARSED) > len(stored):
        store.put(key, PARSED)


class DiskCache:
    """A pickle for each key, which only this installation reads."""

    def __init__(self, folder: SealedFolder) -> None:
        secret = blake2b(folder.secret + _installation()).digest()
        self._folder = SealedFolder(folder.folder, secret)

    def get(self, key: str) -> Any:
        data = self._folder.read(os.fsencode(key))
        return None if data is None else pickle.loads(data)

    def put(self, key: str, value: object) -> None:
        self._folder.write(os.fsencode(key), pickle.dumps(value))
