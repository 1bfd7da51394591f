import pytest

from ompt_lint.errors import InputError
from ompt_lint.spec.data import MAX_DOCUMENT_BYTES, read_validated


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("version: 1\nenums: {\n", 3, "not valid YAML"),
        ("version: 1\nenum: {}\n", 2, "unknown key 'enum'; did you mean 'enums'?"),
        ("version: 2\n", 1, "1 was expected"),
        ("version: 1\nenums: {}\nenums: {}\n", 3, "key 'enums' is repeated"),
        ("version: 1\nenums: &a {}\nscalars: *a\n", 3, "aliases are not supported"),
        ("version: 1\nenums: !!python/object/apply:os.getcwd []\n", 2, "not valid YAML"),
        ("version: 1\nscalars:\n  a_t:\n    type: 4\n", 4, "is not of type 'string'"),
        ("[" * 150, 1, "nested deeper"),
        ("#" * (MAX_DOCUMENT_BYTES + 1), None, "larger than the limit"),
        (b"version: \xff\n", None, "not valid YAML"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_document_is_refused_with_its_line(tree, content, line, cause):
    with pytest.raises(InputError) as caught:
        read_validated(tree({"x.yaml": content}) / "x.yaml", "interface")
    assert cause in caught.value.cause
    assert caught.value.line == line


def test_a_bom_and_crlf_change_nothing(tree):
    path = tree({"x.yaml": "\ufeffversion: 1\r\n\r\nenums: {}\r\n"}) / "x.yaml"
    assert read_validated(path, "interface") == {"version": 1, "enums": {}}
