"""Builds the recorder and the other fixed pieces of C, and keeps them between runs."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from ompt_lint.cache_folder import cache_folder
from ompt_lint.errors import InputError
from ompt_lint.execute.recorder_source import c_file, recorder_source, stand_ins_source
from ompt_lint.execute.toolchain import CompileError, Compiler, find_compiler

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
        return self.build("recorder.so", recorder_source(), *SHARED, f"-O{optimize}")

    def stand_ins(self) -> Path:
        return self.build("stand-ins.so", stand_ins_source(), *SHARED)

    def driver(self) -> Path:
        return self.build("driver", c_file("driver.c"), "-pthread")

    def build(self, name: str, source: str, *flags: str) -> Path:
        compiler = self.compiler
        command = compiler.command if isinstance(compiler, Compiler) else compiler
        # A home folder may be shared by machines of several kinds.
        system = os.uname().machine, os.confstr("CS_GNU_LIBC_VERSION")
        key = repr((source, flags, command and shutil.which(command), system)).encode()
        kept = (
            cache_folder().absolute()
            / "built"
            / f"{blake2b(key, digest_size=12).hexdigest()}-{name}"
        )
        # The loader splits its lists of libraries at these characters.
        can_keep = not set(": ") & set(str(kept))
        if can_keep and os.access(kept, os.X_OK):
            return kept
        product = self._compile(name, source, flags)
        if can_keep:
            _keep(product, kept)
        return product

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
