"""Builds the recorder and the other fixed pieces of C, and keeps them between runs."""

import os
import platform
import shutil
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from ompt_lint.cache_folder import cache_folder
from ompt_lint.errors import InputError
from ompt_lint.execute.recorder_source import c_file, recorder_source, stand_ins_source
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

    def recorder(self, optimize: int = 2) -> Path:
        # Generating the source to look it up would be a third of the time `record` takes to start.
        shortcut = self._kept("recorder.link", (_installation(), optimize))
        if shortcut and os.access(shortcut, os.X_OK):
            return shortcut.resolve()
        product = self.build("recorder.so", recorder_source(), *SHARED, f"-O{optimize}")
        if shortcut and product.parent == shortcut.parent:
            with suppress(OSError):
                shortcut.symlink_to(product.name)
        return product

    def stand_ins(self) -> Path:
        return self.build("stand-ins.so", stand_ins_source(), *SHARED)

    def slow_workers(self) -> Path:
        return self.build("slow-workers.so", c_file("slow-workers.c"), *SHARED)

    def driver(self) -> Path:
        return self.build("driver", c_file("driver.c"), "-pthread")

    def build(self, name: str, source: str, *flags: str) -> Path:
        kept = self._kept(name, (source, flags))
        if kept and os.access(kept, os.X_OK):
            return kept
        product = self._compile(name, source, flags)
        if kept:
            _keep(product, kept)
        return kept if kept and os.access(kept, os.X_OK) else product

    def _kept(self, name: str, inputs: object) -> Path | None:
        compiler = self.compiler
        command = compiler.command if isinstance(compiler, Compiler) else compiler
        # A home folder may be shared by machines of several kinds.
        system = os.uname().machine, platform.libc_ver()
        key = repr((inputs, command and shutil.which(command), system)).encode()
        digest = blake2b(key, digest_size=12).hexdigest()
        kept = cache_folder().absolute() / "built" / f"{digest}-{name}"
        # The loader splits its lists of libraries at these characters.
        return None if set(": ") & set(str(kept)) else kept

    def _compile(self, name: str, source: str, flags: tuple[str, ...]) -> Path:
        given = self.compiler
        compiler = given if isinstance(given, Compiler) else find_compiler(given)
        product = self.folder / name
        source_path = product.with_suffix(".c")
        source_path.write_text(source, encoding="utf-8")
        try:
            compiler.run([*flags, source_path, "-o", product, "-ldl"])
        except CompileError as error:
            raise InputError(f"cannot build the {product.stem}: {error}") from error
        return product


def _keep(product: Path, kept: Path) -> None:
    """In one step, since many ranks may build at once. An unwritable cache is no error."""
    pending = kept.with_name(f"{kept.name}.{os.urandom(8).hex()}")
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copy(product, pending)
            pending.replace(kept)
        finally:
            pending.unlink(missing_ok=True)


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
