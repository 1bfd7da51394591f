"""A command that starts each program for us: srun, mpirun, an emulator."""

import os
import shlex
import signal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ompt_lint.execute.process import Ending
from ompt_lint.execute.toolchain import command_words, profile

# Waiting for a node is no hang, so the program keeps its own time limit.
QUEUE_SECONDS = 3600
_SHELL_SIGNALS = 128


@dataclass(frozen=True)
class Launcher:
    words: tuple[str, ...]

    @classmethod
    def named(cls, command: str) -> "Launcher":
        return cls(command_words(command, "launcher"))

    def __str__(self) -> str:
        return shlex.join(self.words)

    def around(
        self, program: Sequence[object], environment: Mapping[str, str]
    ) -> tuple[list[object], dict[str, str]]:
        """The command and its environment. The launcher must not load the program's libraries."""
        names = [Path(word).name for word in self.words]
        way = next(
            each
            for each in profile()["launchers"]
            if any(fnmatchcase(name, each["named"]) for name in names)
        )
        own = {
            name: value
            for name, value in environment.items()
            if name.startswith(way["passes"]) and value != os.environ.get(name)
        }
        settings = [part.format(f"{k}={v}") for k, v in own.items() for part in way["as"]]
        outer = {name: value for name, value in environment.items() if name not in own}
        outer |= {k: v for k, v in os.environ.items() if k in own and k.startswith("LD_")}
        return [*self.words, *way.get("through", ()), *settings, *program], outer

    @staticmethod
    def ending(status: int, timeout: float) -> Ending:
        """Most launchers report a signal as a shell does."""
        if _SHELL_SIGNALS < status < _SHELL_SIGNALS + signal.SIGRTMIN:
            status = _SHELL_SIGNALS - status
        return Ending(status, timeout if status == -signal.SIGALRM else None)
