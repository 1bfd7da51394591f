from fnmatch import fnmatch

import pytest

from ompt_lint.spec.data import SPEC_DIR, builtin, first_violation

# Any other file has the schema of its own name.
SCHEMAS = {
    "enums.yaml types.yaml callbacks.yaml entry_points.yaml ompd.yaml": "interface",
    "sequences/*": "sequences",
    "scenarios/*": "scenario",
    "deviations/*": "deviations",
    "profiles/runtimes/*": "runtime",
    "profiles/clang-loops.yaml": "compiler-loops",
}
FILES = sorted(
    path.relative_to(SPEC_DIR) for path in SPEC_DIR.rglob("*.yaml") if path.parent.name != "schema"
)


def schema_of(path):
    for patterns, name in SCHEMAS.items():
        if any(fnmatch(path, pattern) for pattern in patterns.split()):
            return name
    is_plain = (SPEC_DIR / "schema" / path.name).exists()
    return path.stem if is_plain else f"{path.stem}-profile"


@pytest.mark.parametrize("schema", sorted(set(map(schema_of, FILES))))
def test_every_file_of_the_specification_satisfies_a_schema(schema):
    for path in (each for each in FILES if schema_of(each) == schema):
        assert first_violation(builtin(str(path)), builtin(f"schema/{schema}.yaml")) is None, path
