"""Seeded random nests. OMPT_LINT_NESTS sets how many."""

import os
import re
import subprocess

from ompt_lint.checks.loop.lowering import Lowering
from ompt_lint.source.loops.order import iterations
from ompt_lint.source.loops.read import read_nests
from ompt_lint.source.workspace import Flags, Workspace
from tests.loop.random_nests import NAMES, as_cxx, as_fortran, nest, written_order

SEEDS = range(int(os.environ.get("OMPT_LINT_NESTS", "600")))
OPTIONS = ["-fopenmp", "-fopenmp-version=60", "-w", "-ferror-limit=0"]


def is_refused(findings):
    return any(f.severity == "error" or f.rule == "loop/rejected-by-clang" for f in findings)


def test_verdicts_are_clangs(clang, lint, tmp_path):
    whole, owner = ["void visit(int, int, int);"], [None, None]
    for seed in SEEDS:
        lines = as_cxx(nest(seed, True), f"f{seed}").splitlines()
        whole += lines
        owner += [seed] * len(lines)
    path = tmp_path / "nests.cpp"
    path.write_text("\n".join(whole))
    done = subprocess.run([clang, *OPTIONS, "-fsyntax-only", path], capture_output=True, text=True)
    assert done.returncode == 1, done.stderr[-2000:]
    theirs = {owner[int(line)] for line in re.findall(r":(\d+):\d+: error", done.stderr)}
    ours = {owner[finding.line] for finding in lint(path) if is_refused([finding])}
    print(f"clang refuses {len(theirs)} of {len(SEEDS)}")
    assert 0.1 < len(theirs) / len(SEEDS) < 0.9
    assert [(seed in ours, as_cxx(nest(seed, True), "f")) for seed in sorted(ours ^ theirs)] == []


def test_fortran_gets_the_findings_that_cxx_gets(lint, tmp_path):
    cxx, fortran = tmp_path / "nest.cpp", tmp_path / "nest.f90"
    for seed in SEEDS[:200]:
        cxx.write_text(as_cxx(nest(seed, True), "f"))
        fortran.write_text(as_fortran(nest(seed, True)))
        expected = sorted(f.rule for f in lint(cxx) if not f.rule.endswith("-by-clang"))
        assert sorted(f.rule for f in lint(fortran)) == expected, seed


def predicted_order(path):
    workspace = Workspace()
    outermost = min(
        read_nests(workspace.read(path), workspace, Flags()).constructs, key=lambda c: c.place
    )
    visits = iterations(Lowering("6.0", "c").items(outermost), {})
    return [[each.values.get(name, 0) for name in NAMES] for each in visits if not each.is_skipped]


def test_iteration_order_is_that_of_programs_built_by_clang(clang, lint, tmp_path):
    predicted, warned, functions = {}, {}, []
    for seed in SEEDS:
        text = as_cxx(nest(seed, False), f"f{seed}")
        (path := tmp_path / "nest.cpp").write_text(text)
        if not is_refused(findings := lint(path)):
            warned[seed] = "loop/miscompiled-by-clang" in {finding.rule for finding in findings}
            predicted[seed] = predicted_order(path)
            functions.append(text)
    calls = "".join(f'f{seed}(0); puts("");\n' for seed in predicted)
    prelude = (
        '#include <stdio.h>\nvoid visit(int i, int j, int k) { printf("%d,%d,%d ", i, j, k); }\n'
    )
    (tmp_path / "all.cpp").write_text(f"{prelude}{''.join(functions)}int main() {{\n{calls}}}\n")
    subprocess.run([clang, *OPTIONS, "all.cpp", "-o", "all"], cwd=tmp_path, check=True)
    lines = subprocess.check_output([tmp_path / "all"], text=True).splitlines()
    assert len(predicted) > len(SEEDS) / 5
    wrong = 0
    for (seed, order), line in zip(predicted.items(), lines, strict=True):
        ran = [list(map(int, point.split(","))) for point in line.split()]
        assert sorted(order) == sorted(written_order(nest(seed, False)))
        if warned[seed] and sorted(ran) != sorted(order):
            wrong += 1
        else:
            assert order == ran, as_cxx(nest(seed, False), "f")
    print(f"{len(predicted)} valid nests, {sum(warned.values())} warned of, {wrong} miscompiled")
    assert wrong > 0
