"""Conformance for scripts."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ompt_lint.execute.bench import Result
from ompt_lint.execute.conform import Conformance
from ompt_lint.model.judge import Failure
from ompt_lint.report.conform.summary import interface
from ompt_lint.report.conform.tables import by_callback, callbacks_at_fault, news, titles

FORMAT_VERSION = 1


def render(conformance: Conformance) -> str:
    callbacks, uses, names = by_callback(conformance), interface(conformance), titles(conformance)
    document = {
        "version": FORMAT_VERSION,
        "spec": conformance.strictness.version,
        "language": conformance.compiler.language,
        "runtimes": [
            {
                "runtime": runtime.name,
                "library": str(runtime.path),
                "title": names[runtime],
                "interface": {name: cells[column].status for name, cells in uses.items()},
                "callbacks": {name: asdict(cells[column]) for name, cells in callbacks.items()},
            }
            for column, runtime in enumerate(conformance.runtimes)
        ],
        "results": [_result(conformance, result) for result in conformance.results],
        "no_longer_failing": [
            {
                key: value
                for key, value in asdict(entry).items()
                if key not in ("found", "sometimes")
            }
            for entry in conformance.fixed()
        ],
    }
    return json.dumps(document, indent=2) + "\n"


def _findings(conformance: Conformance, result: Result, found: Sequence[Failure]) -> list[Any]:
    return [
        {
            **asdict(failure.finding(result.scenario.name)),
            "requirement": failure.requirement,
            "callbacks": callbacks_at_fault(failure),
            "step": failure.step.path,
            "occurrences": len(failure.violations),
            "known": conformance.is_known(result, failure),
        }
        for failure in found
    ]


def _result(conformance: Conformance, result: Result) -> dict[str, Any]:
    return {
        "runtime": result.runtime.name,
        "compiler": result.compiler.name,
        "scenario": result.scenario.name,
        "verdict": result.verdict,
        "reason": result.reason or None,
        "findings": _findings(conformance, result, result.failures),
        "warnings": _findings(conformance, result, result.warnings),
        "new": news(conformance, result),
    }
