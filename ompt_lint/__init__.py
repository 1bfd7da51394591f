"""Conformance and code-review checks for OMPT, the OpenMP tools interface.

The names in `__all__` are the public API. Each is imported when first used, so that a hook pays
for none of them. Wherever one takes a path, a string will do.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ompt_lint.engine.check import CheckResult, Settings, check_paths, fix_paths
    from ompt_lint.errors import InputError
    from ompt_lint.execute.conform import run_suite
    from ompt_lint.execute.record import record_program
    from ompt_lint.exercise.campaign import exercise_tool
    from ompt_lint.findings.finding import Finding, Outcome
    from ompt_lint.report.formats import render
    from ompt_lint.trace.check import check_traces
    from ompt_lint.trace.export import export_traces

__version__ = "0.4.0"
__all__ = [
    "CheckResult",
    "Finding",
    "InputError",
    "Outcome",
    "Settings",
    "check_paths",
    "check_traces",
    "exercise_tool",
    "export_traces",
    "fix_paths",
    "record_program",
    "render",
    "run_suite",
]
_MODULES = {
    "engine.check": ("CheckResult", "Settings", "check_paths", "fix_paths"),
    "errors": ("InputError",),
    "execute.conform": ("run_suite",),
    "execute.record": ("record_program",),
    "exercise.campaign": ("exercise_tool",),
    "findings.finding": ("Finding", "Outcome"),
    "report.formats": ("render",),
    "trace.check": ("check_traces",),
    "trace.export": ("export_traces",),
}


def __getattr__(name: str) -> Any:
    from importlib import import_module

    for module in (module for module, names in _MODULES.items() if name in names):
        item = getattr(import_module(f"{__name__}.{module}"), name)
        wrap = import_module(f"{__name__}.paths").accepting_strings
        return globals().setdefault(name, item if isinstance(item, type) else wrap(item))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
