"""Conformance for scripts."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ompt_lint.blame.blamed import Blamed
from ompt_lint.execute.results import Result
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.model.judge.failures import Failure
from ompt_lint.report.conform.comparison import ranking
from ompt_lint.report.conform.features import macros
from ompt_lint.report.conform.gate import news
from ompt_lint.report.conform.reliability import interface
from ompt_lint.report.conform.tables import by_callback, titles
from ompt_lint.triage.causes import Cause

FORMAT_VERSION = 1


def render(conformance: Blamed) -> str:
    callbacks, uses, names = by_callback(conformance), interface(conformance), titles(conformance)
    causes = [(runtime, cause) for runtime, each in conformance.causes.items() for cause in each]
    rulings, points = (
        conformance.rulings,
        {each.runtime: each.points for each in ranking(conformance)},
    )
    document = {
        "version": FORMAT_VERSION,
        "spec": conformance.strictness.version,
        "language": conformance.compiler.language,
        "toolchain": {
            "compiler": conformance.compiler.name,
            "command": [*conformance.compiler.words, *conformance.compiler.flags(())],
            "launcher": conformance.launcher and conformance.launcher.words,
            "offload_target": conformance.compiler.device or None,
            "offload_libraries": conformance.offload_libraries,
        },
        "runtimes": [
            {
                "runtime": runtime.name,
                "library": str(runtime.path),
                "title": names[runtime],
                "interface": {name: cells[column].status for name, cells in uses.items()},
                "points": points[runtime],
                "reliability": {
                    name: {
                        "verdict": str(use := cells[column]),
                        "except_under": use.exceptions,
                        "causes": [cause.id for cause in use.causes],
                    }
                    for name, cells in uses.items()
                },
                "callbacks": {name: asdict(cells[column]) for name, cells in callbacks.items()},
            }
            for column, runtime in enumerate(conformance.runtimes)
        ],
        "causes": [
            _cause(conformance, runtime, cause)
            for runtime, cause in sorted(causes, key=lambda pair: pair[1].harm)
        ],
        "results": [_result(conformance, result) for result in conformance.results],
        "no_longer_failing": [
            {
                "scenario": "*",
                "runtime": runtime.name,
                "compiler": "*",
                "reason": "",
                "deviation": None,
            }
            | {"requirement": entry.requirement, **entry.stored()}
            for runtime, ruling in rulings.items()
            for entry in ruling.gone
        ],
        "macros": {name: asdict(macro) for name, macro in macros(conformance).items()},
        "callback_sites": _callback_sites(conformance),
        "not_yet_gated": sorted({name for ruling in rulings.values() for name in ruling.ungated}),
    }
    return json.dumps(document, indent=2) + "\n"


def _cause(conformance: Blamed, runtime: Runtime, cause: Cause) -> dict[str, Any]:
    deviation = cause.deviation
    return {
        "id": cause.id,
        "runtime": runtime.name,
        "title": cause.title,
        "severity": cause.severity,
        "harm": cause.harm.name.lower().replace("_", "-"),
        "owner": cause.owner,
        "deviation": deviation and deviation.id,
        "constructs": cause.constructs,
        "without_tool": cause.without_tool,
        "race": bool(deviation and deviation.race),
        "reports": deviation.reports if deviation else [],
        "requirements": sorted({each.symptom.signature.requirement for each in cause.sightings}),
        "signatures": [each.fields() for each in cause.signatures],
        "scenarios": cause.scenarios,
        "new": conformance.is_new_cause(runtime, cause),
        "sites": [
            {**asdict(spot), "role": role} for spot, role in conformance.suspects(runtime, cause)
        ],
    }


def _callback_sites(conformance: Blamed) -> list[dict[str, Any]]:
    if not (sources := conformance.sources):
        return []
    return [
        {
            **asdict(sources.spot_of(site)),
            "callback": site.callback,
            "runtime": runtime.name,
            "reach": reach,
            "changed": sources.is_changed(site),
        }
        for runtime, detective in conformance.detectives.items()
        for site, reach in detective.coverage.items()
    ]


def _findings(conformance: Blamed, result: Result, found: Sequence[Failure]) -> list[Any]:
    return [
        {
            **asdict(failure.finding(result.scenario.name)),
            "requirement": failure.requirement,
            "deviation": next((s.deviation_id for s in result.sightings_of(failure)), None),
            "callbacks": failure.callbacks,
            "step": failure.step.path,
            "occurrences": len(failure.violations),
            "known": conformance.is_known(result, failure),
        }
        for failure in found
    ]


def _result(conformance: Blamed, result: Result) -> dict[str, Any]:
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
