"""Seeded nests of loops and directives, written as C++ or Fortran."""

import random
from dataclasses import dataclass
from itertools import product

NAMES = "ijk"


@dataclass
class Level:
    directives: list[str]
    name: str
    first: int | str
    last: int | str
    step: int
    has_code_before: bool = False


def transformation(rng, flawed):
    sizes = [rng.choice([1, 2, 3, 4] + [0] * flawed) for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    common = [f"tile sizes({','.join(map(str, sizes))})"] * 3 + ["reverse", "interchange"]
    common += [f"unroll partial({sizes[0]})", "unroll full"]
    return rng.choice(common + ["unroll", "unroll partial", "unroll full partial"] * flawed)


def nest(seed, flawed):
    """Without `flawed` every bound is a constant, though directives may still not fit."""
    rng = random.Random(seed)
    levels = []
    for depth in range(rng.choice([1, 2, 2, 3, 3, 3])):
        count = rng.choice([1, 1, 2, 3] if depth == 0 else [0, 0, 0, 1])
        first, step = rng.randint(-3, 3), rng.choice([1, 1, 2, 3, -1, -2])
        last = first + step * rng.randint(0, 5) + (step > 1)
        level = Level(
            [transformation(rng, flawed) for _ in range(count)], NAMES[depth], first, last, step
        )
        if flawed and rng.random() < 0.2:
            # clang can miss a dependence on a middle loop, or through a transformation.
            is_plain = depth and not any(each.directives for each in [*levels[1:], level])
            is_plain = is_plain and len(levels[0].directives) == 1
            level.last = NAMES[0] if is_plain else "n"
        level.has_code_before = flawed and depth > 0 and rng.random() < 0.1
        levels.append(level)
    if flawed and rng.random() < 0.4:
        consumer = f"{rng.choice(['for', 'simd', 'taskloop'])} collapse({rng.randint(1, 3)})"
        has_dependence = any(level.last in list(NAMES) for level in levels)
        levels[0].directives[: int(has_dependence)] = [consumer]
    return levels


def as_cxx(levels, name):
    lines = [f"void {name}(int n) {{"]
    for level in levels:
        lines += ["visit(0, 0, 0);"] * level.has_code_before
        lines += [f"#pragma omp {directive}" for directive in level.directives]
        test = f"{level.name} {'<=' if level.step > 0 else '>='} {level.last}"
        lines.append(
            f"for (int {level.name} = {level.first}; {test}; {level.name} += {level.step}) {{"
        )
    values = [level.name for level in levels] + ["0"] * (len(NAMES) - len(levels))
    return "\n".join([*lines, f"visit({', '.join(values)});", "}" * (len(levels) + 1), ""])


def as_fortran(levels):
    lines = ["subroutine s(n)", "integer :: n, i, j, k"]
    for level in levels:
        lines += ["call visit()"] * level.has_code_before
        lines += [f"!$omp {directive.replace('for ', 'do ')}" for directive in level.directives]
        lines.append(f"do {level.name} = {level.first}, {level.last}, {level.step}")
    return "\n".join([*lines, "call visit()", *["end do"] * len(levels), "end", ""])


def written_order(levels):
    ranges = [range(e.first, e.last + (1 if e.step > 0 else -1), e.step) for e in levels]
    return [[*point, 0, 0][: len(NAMES)] for point in product(*ranges)]
