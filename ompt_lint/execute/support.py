"""Builds the recorder and the other fixed pieces of C."""

from dataclasses import dataclass
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.execute.recorder_source import c_file, recorder_source, stand_ins_source
from ompt_lint.execute.toolchain import CompileError, Compiler

_SHARED = ("-shared", "-fPIC", "-pthread")


@dataclass(frozen=True)
class Support:
    """Each method compiles its piece into `folder` and returns the path."""

    compiler: Compiler
    folder: Path

    def recorder(self, optimize: int = 0) -> Path:
        return self._build("recorder.so", recorder_source(), *_SHARED, f"-O{optimize}")

    def stand_ins(self) -> Path:
        return self._build("stand-ins.so", stand_ins_source(), *_SHARED)

    def driver(self) -> Path:
        return self._build("driver", c_file("driver.c"), "-pthread")

    def _build(self, name: str, source: str, *flags: str) -> Path:
        product = self.folder / name
        source_path = product.with_suffix(".c")
        source_path.write_text(source, encoding="utf-8")
        try:
            self.compiler.run([*flags, source_path, "-o", product, "-ldl"])
        except CompileError as error:
            raise InputError(f"cannot build the {product.stem}: {error}") from error
        return product
