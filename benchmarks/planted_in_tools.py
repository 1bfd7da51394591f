"""Plants a defect in each registered callback of whole tools, and counts how many are reported.

python benchmarks/planted_in_tools.py TOOL_CHECKOUT...

The callbacks are those that `check` links to a registration. The last column lists the events
that a registering file names and that have no such link, so that a lost registration shows.
"""

import argparse
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ompt_lint import Settings, check_paths
from ompt_lint.source.identity import draft_names, identity_of
from ompt_lint.source.project import project_files
from ompt_lint.source.tool.links import links_of
from ompt_lint.source.workspace import Flags, Workspace
from ompt_lint.spec.interface import load_interface

# After any #else and #endif that choose between two names for the function.
_FIRST_PARAMETER = re.compile(r"(?:[^,)]*#endif\n)?([^,)]*)")


class Callback(NamedTuple):
    event: str
    registrar: Path
    path: Path
    offset: int


def callbacks_in(root: Path) -> tuple[list[Callback], set[str]]:
    workspace, events = Workspace(), load_interface(None).events
    found: dict[Callback, None] = {}
    unlinked: set[str] = set()
    for path in filter(workspace.find, project_files(workspace, root)):
        if not identity_of(workspace, path, ()).is_tool or draft_names(workspace, path, ()):
            continue
        own = [
            Callback(role, path, target.program.file.path, target.flow.function.name.offset)
            for link in links_of(workspace, path, Flags())
            for target in link.targets[:1]
            if (role := link.registration.role) in events and target.flow.function.body is not None
        ]
        found.update(dict.fromkeys(own))
        named = set(re.findall(r"\w+", workspace.read(path).code)) & events.keys() if own else set()
        unlinked |= named - {each.event for each in own}
    return list(found), unlinked


def mutants(text: str, offset: int) -> Iterator[tuple[str, str]]:
    """The rule that must report each, and the new text."""
    opening, body = text.index("(", offset) + 1, text.index("{", offset) + 1
    yield "tool/callback-signature", f"{text[:opening]}double planted, {text[opening:]}"
    # A struct in place of the first parameter's type, which only real types can tell.
    first = _FIRST_PARAMETER.match(text, opening)
    assert first
    changed = f"{text[: first.start(1)]}struct planted value{text[first.end(1) :]}"
    yield "tool/callback-signature", f"struct planted {{ long a, b, c; }};\n{changed}"
    yield "tool/openmp-in-callback", f"{text[:body]} omp_get_level(); {text[body:]}"


def is_reported(callback: Callback, rule: str) -> bool:
    paths = sorted({callback.path, callback.registrar})
    findings = check_paths(paths, Settings(select=(rule,))).findings
    if rule == "tool/openmp-in-callback":
        return any("omp_get_level" in finding.message for finding in findings)
    return any(
        f"{callback.event}," in each.message and each.severity != "note" for each in findings
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, nargs="+")
    print("| Tool | Callbacks | Extra parameter | Struct parameter | OpenMP call | Not linked |")
    print("|---|---|---|---|---|---|")
    for tool in parser.parse_args().tools:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(shutil.copytree(tool, Path(scratch) / "tool", symlinks=True))
            (root / ".git").mkdir(exist_ok=True)
            callbacks, unlinked = callbacks_in(root)
            caught = [0, 0, 0]
            for callback in callbacks:
                original = callback.path.read_bytes()
                text = Workspace().read(callback.path).text
                for index, (rule, mutant) in enumerate(mutants(text, callback.offset)):
                    callback.path.write_text(mutant)
                    caught[index] += is_reported(callback, rule)
                callback.path.write_bytes(original)
        names = " ".join(sorted(name.removeprefix("ompt_callback_") for name in unlinked))
        print(
            "|", " | ".join(map(str, (tool.name, len(callbacks), *caught, names))), "|", flush=True
        )


if __name__ == "__main__":
    main()
