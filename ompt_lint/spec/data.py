"""Finds, reads and validates YAML documents, ours and users'."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ompt_lint.errors import InputError, did_you_mean

if TYPE_CHECKING:
    import yaml

_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries the two folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
SPEC_DIR = _ROOT / "spec"
RULES_DIR = _ROOT / "rules"

# Our own documents by path, and marks for users' documents that proved valid. `check` keeps this
# between runs, because parsing and validating are slower than checking a file.
PARSED: dict[str, Any] = {}

MAX_DOCUMENT_BYTES = 1 << 20
MAX_DOCUMENT_DEPTH = 100


@cache
def builtin(name: str) -> Any:
    """A document under spec/. Tests validate these, so start-up does not pay for it."""
    return read_builtin(SPEC_DIR / name)


def read_builtin(path: Path) -> Any:
    name = str(path)
    if name not in PARSED:
        import yaml

        PARSED[name] = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    return PARSED[name]


class UserDocument(NamedTuple):
    path: Path
    content: Any
    root: yaml.Node | None

    def line_of(self, keys: Iterable[Any]) -> int:
        return _line_of(self.root, keys)


def read_validated(path: Path, schema: str, limit: int = MAX_DOCUMENT_BYTES) -> Any:
    """A user's YAML or JSON file that satisfies spec/schema/<schema>.yaml."""
    return validated(read_document(path, limit), schema)


def validated(document: UserDocument, schema: str) -> Any:
    if violation := first_violation(document.content, builtin(f"schema/{schema}.yaml")):
        keys, cause = violation
        raise InputError(cause, document.path, document.line_of(keys))
    return document.content


def read_document(path: Path, limit: int = MAX_DOCUMENT_BYTES) -> UserDocument:
    import yaml

    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
        if len(data) > limit:
            raise InputError(f"larger than the limit of {limit} bytes", path)
        _refuse_unbounded(data, path)
        root = yaml.compose(data, yaml.CSafeLoader)
        _refuse_repeated_keys(root, path)
        document = yaml.load(data, yaml.CSafeLoader)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError(f"not valid YAML: {error.problem}", path, line) from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"not valid YAML: {str(error).splitlines()[0]}", path) from error
    if document is None:
        raise InputError("is empty, or holds only comments", path)
    return UserDocument(path, document, root)


def first_violation(document: Any, schema: Mapping[str, Any]) -> tuple[list[Any], str] | None:
    """Where `document` breaks a JSON Schema, as a path of keys, and how."""
    passed = f"valid {blake2b(repr((document, schema)).encode(), digest_size=16).hexdigest()}"
    if passed in PARSED:
        return None

    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
    errors = list(validator.iter_errors(document))
    # A misspelt key also shows as a missing one; the misspelling is the useful report.
    unknown_keys = [error for error in errors if error.validator == "additionalProperties"]
    error = best_match(unknown_keys or errors)
    if error is None:
        PARSED[passed] = True
        return None
    keys = list(error.absolute_path)
    where = ".".join(map(str, keys)) + ": " if keys else ""
    if error.validator == "additionalProperties" and "properties" in error.schema:
        known = error.schema["properties"]
        unknown = next(key for key in error.instance if key not in known)
        return [
            *keys,
            unknown,
        ], f"{where}unknown key '{unknown}'{did_you_mean(str(unknown), known)}"
    lacks_quotes = error.validator == "enum" and str(error.instance) in error.validator_value
    return keys, where + error.message[:300] + ("; put it in quotes" if lacks_quotes else "")


def _refuse_unbounded(data: bytes, path: Path) -> None:
    """Aliases and deep nesting let a small file cost unbounded time or stack."""
    import yaml

    depth = 0
    for event in yaml.parse(data, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        line = event.start_mark.line + 1 if event.start_mark else None
        if isinstance(event, yaml.AliasEvent):
            raise InputError("YAML aliases are not supported; write the value out", path, line)
        if depth > MAX_DOCUMENT_DEPTH:
            raise InputError(f"nested deeper than the limit of {MAX_DOCUMENT_DEPTH}", path, line)


def _refuse_repeated_keys(node: yaml.Node | None, path: Path) -> None:
    """PyYAML would keep the last value and silently lose the others."""
    import yaml

    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _refuse_repeated_keys(item, path)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:
                raise InputError(f"key '{key.value}' is repeated", path, key.start_mark.line + 1)
            seen.add(str(key.value))
            _refuse_repeated_keys(value, path)


def line_in(path: Path, keys: Iterable[Any]) -> int:
    """The line of a key in a document that `read_validated` has accepted."""
    import yaml

    return _line_of(yaml.compose(path.read_bytes(), yaml.CSafeLoader), keys)


def _line_of(node: yaml.Node | None, keys: Iterable[Any]) -> int:
    import yaml

    line = node.start_mark.line if node else 0
    for key in keys:
        if isinstance(node, yaml.SequenceNode):
            node = node.value[key]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                if name.value == str(key):
                    node, line = value, name.start_mark.line
    return int(line) + 1
