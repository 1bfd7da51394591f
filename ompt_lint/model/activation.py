"""Which of the tools on offer a runtime must start, and what it must then call."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

_NOT_TOOLS = ("missing", "no-tool")


@dataclass(frozen=True)
class Activation:
    """A tool's name is its position and its behaviour, such as `2-declines`.

    `preloaded` is in the address space from the start; `libraries` is OMP_TOOL_LIBRARIES.
    `log` is a stream's name, or true for a file.
    """

    omp_tool: str
    preloaded: str | None
    libraries: tuple[str, ...]
    after_runtime: bool = False
    log: bool | str = False

    @classmethod
    def of(cls, start: Mapping[str, Any]) -> "Activation":
        preloaded = f"0-{start['preload']}" if "preload" in start else None
        libraries = (f"{i}-{kind}" for i, kind in enumerate(start.get("libraries", ()), 1))
        switches = start.get("after_runtime", False), start.get("log", False)
        return cls(start.get("omp_tool", "enabled"), preloaded, tuple(libraries), *switches)

    @property
    def tools(self) -> tuple[str, ...]:
        return (self.preloaded, *self.libraries) if self.preloaded else self.libraries

    @property
    def is_active(self) -> bool:
        return any(call == "callback" for _, call in self.calls())

    def calls(self) -> Iterator[tuple[str, str]]:
        """The tools and their functions that must be called, in order."""
        for tool in () if self.omp_tool == "disabled" else self.tools:
            if tool.endswith(_NOT_TOOLS):
                continue
            yield tool, "ompt_start_tool"
            if tool.endswith("fails"):
                yield tool, "initializer"
                return
            if tool.endswith("accepts"):
                yield from ((tool, call) for call in ("initializer", "callback", "finalizer"))
                return
