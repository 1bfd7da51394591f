"""Builds the recorder and the other fixed pieces of C, and keeps them between runs."""

import os
import platform
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from ompt_lint.cache import user_cache
from ompt_lint.errors import InputError
from ompt_lint.execute.recorder_source import (
    c_file,
    recorder_source,
    stand_ins_source,
)
from ompt_lint.execute.toolchain import CompileError, Compiler, find_compiler
from ompt_lint.spec.data import SPEC_DIR

# A runtime unloads its tool, but the handler for fork and any late thread still need the code.
SHARED = ("-shared", "-fPIC", "-pthread", "-Wl,-z,nodelete")


@dataclass(frozen=True)
class Support:
    """Each method returns the path of its piece, which is compiled in `folder` if not yet kept.

    `compiler` may be a command, or None for the usual one. It is then run only when needed.
    """

    compiler: Compiler | str | None
    folder: Path

    def recorder(self) -> Path:
        # Generating the source to look it up would be a third of the time `record` takes to start.
        return self._build("recorder.so", _installation(), recorder_source, (*SHARED, "-O2"))

    def stand_ins(self) -> Path:
        return self.build("stand-ins.so", stand_ins_source(), *SHARED)

    def slow_workers(self) -> Path:
        return self.build("slow-workers.so", c_file("slow-workers.c"), *SHARED)

    def driver(self, archive: Path | None = None) -> Path:
        """A static runtime is linked in, and offers its functions as a shared one would."""
        source = c_file("driver.c")
        if not archive:
            return self.build("driver", source, "-pthread")
        whole = "-Wl,--whole-archive", str(archive), "-Wl,--no-whole-archive"
        flags = "-pthread", "-no-pie", "-rdynamic", *whole, "-Wl,--no-as-needed", "-lm", "-lrt"
        origin = source, archive.stat().st_mtime_ns
        return self._build(f"driver-{crc32(bytes(archive)):x}", origin, lambda: source, flags)

    def build(self, name: str, source: str, *flags: str) -> Path:
        return self._build(name, source, lambda: source, flags)

    def _build(
        self, name: str, origin: object, source: Callable[[], str], flags: tuple[str, ...]
    ) -> Path:
        """`origin` changes whenever the source does."""
        compiler = self.compiler
        command = compiler.command if isinstance(compiler, Compiler) else compiler
        # A home folder may be shared by machines of several kinds.
        system = os.uname().machine, platform.libc_ver()
        key = ascii(
            (origin, flags, command and (shutil.which(command) or command), system)
        ).encode()
        cache = user_cache("built")
        kept = cache.path(key, name)
        # The loader splits its lists of libraries at these characters.
        if not kept or set(": ") & set(kept):
            return self._compile(name, source(), flags)
        if cache.read(key, name) is not None and os.access(kept, os.X_OK):
            return Path(kept)
        product = self._compile(name, source(), flags)
        # The seal follows the library, where the loader does not look.
        cache.write(key, product.read_bytes(), name, mode=0o700)
        is_kept = cache.read(key, name) is not None and os.access(kept, os.X_OK)
        return Path(kept) if is_kept else product

    def _compile(self, name: str, source: str, flags: tuple[str, ...]) -> Path:
        given = self.compiler
        compiler = given if isinstance(given, Compiler) else find_compiler(given)
        product = self.folder / name
        source_path = product.with_suffix(".c")
        source_path.write_text(source, encoding="utf-8")
        linking = *compiler.link_flags, "-o", str(product), "-ldl"
        try:
            compiler.run([source_path, "-x", "none", *flags, *linking])
        except CompileError as error:
            raise InputError(f"cannot build the {product.stem}: {error}") from error
        return product


def _installation() -> list[tuple[str, int, int]]:
    """Changes with any file that the recorder's source may come from."""
    stamps = []
    for root in (Path(__file__).parent.parent, SPEC_DIR):
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = set(subfolders) - {
                "__pycache__",
                "data",
                "scenarios",
                "source",
                "checks",
            }
            for name in names:
                status = os.stat(f"{folder}/{name}")  # noqa: PTH116
                stamps.append((f"{folder}/{name}", status.st_size, status.st_mtime_ns))
    return sorted(stamps)
