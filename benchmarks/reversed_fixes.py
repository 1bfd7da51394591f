"""Checks LLVM's runtime before and after real OMPT fixes, and counts the bugs that are reported.

python benchmarks/reversed_fixes.py CLONE...

The clones are of the repositories in upstream_fixes.yaml. A bug counts as reported if a file has an
error or a warning before the fix that it lacks after it. `check` does not judge the drafts of
OMPT, so their names are respelt as OpenMP 5.0 has them, in both trees.
"""

import argparse
import io
import re
import subprocess
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from ompt_lint.engine.check import Settings, check_paths
from ompt_lint.spec.data import builtin

SOURCES = "runtime/src"
RESPELT = {
    r"reenter_runtime_frame": "enter_frame",
    r"exit_runtime_frame": "exit_frame",
    r"\bomp_(frame_t|wait_id_t|state_\w+)\b": r"ompt_\1",
    r"\bompt_invoker_(program|runtime)": r"ompt_parallel_invoker_\1",
    r"\bompt_cancel_do\b": "ompt_cancel_loop",
    r"\bompt_task_others\b": "ompt_task_switch",
    r"OMPT_(STORE|LOAD)_(KMP|GOMP)_RETURN": r"OMPT_\1_RETURN",
    r"(ompt_function_lookup_t \w+,)(\s*ompt_data_t)": r"\1 int device,\2",
    rf"\b({'|'.join(builtin('profiles/identity.yaml')['only_in_drafts'])})\b": r"\1_",
}


def git(clone: Path, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", clone, *arguments], capture_output=True, check=False).stdout


def findings(clone: Path, revision: str, folder: Path) -> Counter[str]:
    with tarfile.open(fileobj=io.BytesIO(git(clone, "archive", revision, SOURCES))) as archive:
        for member in (each for each in archive if each.isfile()):
            stream = archive.extractfile(member)
            text = stream.read().decode(errors="replace") if stream else ""
            for draft, standard in RESPELT.items():
                text = re.sub(draft, standard, text) if "ompt" in text.lower() else text
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_text(text)
    result = check_paths([folder], Settings(select=("emit",), cache=False))
    return Counter(
        f"{Path(each.path).name}: {re.sub(r'line [0-9]+', 'line N', each.message)} [{each.rule}]"
        for each in result.findings
        if each.severity != "note"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, nargs="+")
    parser.add_argument("--only", nargs="+", default=[""], help="the starts of some commits' ids")
    options = parser.parse_args()
    listed = yaml.safe_load(Path(__file__).with_name("upstream_fixes.yaml").read_text())
    commits = [c for group in listed.values() for c in group if c.startswith(tuple(options.only))]
    reported = 0
    for commit in commits:
        subjects = {each: git(each, "log", "-1", "--format=%s", commit) for each in options.clones}
        if not (clone := next((each for each in subjects if subjects[each]), None)):
            raise SystemExit(f"no clone has {commit}")
        with tempfile.TemporaryDirectory() as scratch:
            before = findings(clone, f"{commit}^", Path(scratch, "before"))
            after = findings(clone, commit, Path(scratch, "after"))
        reported += bool(before - after)
        verdict = "reported" if before - after else "missed"
        print(f"{commit} {verdict}: {subjects[clone].decode().strip()}", flush=True)
        print("".join(f"    before: {each}\n" for each in before - after), end="")
        print("".join(f"    after: {each}\n" for each in after - before), end="")
    print(f"{reported} of {len(commits)} reported")


if __name__ == "__main__":
    main()
