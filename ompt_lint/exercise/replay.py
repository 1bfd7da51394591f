"""Writes a folder that shows one failure again, with a C compiler and nothing of ompt-lint."""

import json
import os
import re
import shlex
from pathlib import Path

from ompt_lint.exercise.failing_play import FailingPlay
from ompt_lint.exercise.needs import Needs
from ompt_lint.exercise.secrets import is_secret, without_secrets
from ompt_lint.exercise.stage import SANITIZER_OPTIONS, Stage
from ompt_lint.exercise.staging import SETUP_FLAGS
from ompt_lint.exercise.stand_in import LIBRARY_FLAGS, c_source
from ompt_lint.exercise.truth import truth_text
from ompt_lint.output.files import write_into


def write_replay(
    case: FailingPlay, number: int, stage: Stage, compiler: str, needs: Needs, parent: Path
) -> None:
    name = "-".join(filter(None, [str(number), case.failure.rule, case.failure.incident.doing]))
    folder = case.folder = parent / re.sub(r"[^\w.-]", "_", name)
    files = {
        "run.sh": _run_script(case, stage, compiler, needs),
        "script.txt": case.play.script_text(stage.timeout, commented=True),
        "scenario.yaml": case.play.scenario.to_yaml(),
        "stand-in.c": c_source("stand_in.c"),
        "launcher.c": c_source("launcher.c"),
        "report.txt": _report(case, stage.tool, needs.output),
    }
    if case.failure.rule == "wrong-result":
        truth = json.loads(truth_text(case.play, case.samples))
        files["truth.json"] = json.dumps(truth, indent=2) + "\n"
    write_into(folder, files)


def _run_script(case: FailingPlay, stage: Stage, compiler: str, needs: Needs) -> str:
    from jinja2 import Environment, StrictUndefined

    templates = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
    templates.filters |= {"quote": lambda value: shlex.quote(str(value)), "words": shlex.join}
    template = templates.from_string(Path(__file__).with_name("run.sh.j2").read_text("utf-8"))
    plain = {name: os.environ[name] for name in needs.variables if not is_secret(name)}
    # The tool's own options for a sanitizer come last, and so win.
    options = {name: f"{ours}:{plain.pop(name, '')}" for name, ours in SANITIZER_OPTIONS.items()}
    preloaded = [*stage.sanitizer_libraries, *plain.pop("LD_PRELOAD", "").split()]
    clock = {} if stage.verify is None else {"OMPT_LINT_CLOCK": "1"}
    verify = stage.verify if case.failure.rule == "wrong-result" else None
    verify_is_secret = verify is not None and without_secrets(verify) != verify
    setup = stage.setup
    return template.render(
        tool=stage.tool,
        compiler=compiler,
        library_flags=[flag for flag in LIBRARY_FLAGS if flag != "-O1"],
        launcher_flags=stage.launcher_flags,
        setup_flags=SETUP_FLAGS,
        setup_source=setup and setup.given != setup.library and setup.given,
        setup_library=setup and setup.library,
        sanitizer_libraries=preloaded,
        preloads=stage.preloads_in(case.play),
        secrets=list(filter(is_secret, needs.variables)),
        variables=[f"{name}={value}" for name, value in plain.items()],
        settings=[f"{k}={v}" for k, v in {**stage.settings, **options, **clock}.items()],
        verify=None if verify_is_secret else verify,
        verify_is_secret=verify_is_secret,
    )


def _report(case: FailingPlay, tool: Path, output: str) -> str:
    finding = case.finding(tool)
    sections = {
        f"{finding.path}:{finding.line}: {finding.message}": [],
        f"The runtime is one of OpenMP {case.play.version}.": [
            f"OpenMP 6.0 §{section}: {says}" for section, says in case.reasons
        ],
        "Events that the tool got:": case.events,
        "Stack:": list(map(str, case.failure.stack)),
        "The end of the tool's output:": output.splitlines(),
    }
    return "\n".join(
        "".join([f"{title}\n", *(f"  {line}\n" for line in lines)])
        for title, lines in sections.items()
        if lines or not title.endswith(":")
    )
