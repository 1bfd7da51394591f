"""Files as users save them, and files that cannot be checked."""

import os
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ompt_lint.engine.check import Settings, check_paths
from ompt_lint.engine.examples import example_failures
from ompt_lint.findings.rules import builtin_rules
from ompt_lint.source.file import MAX_SOURCE_BYTES
from tests.samples import WRONG_KIND

SOURCE_RULES = [
    r for r in builtin_rules().values() if r.family in ("header", "emit", "lit", "tool")
]
EXAMPLES = [example for rule in SOURCE_RULES for example in (*rule.fails, *rule.passes)]
SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "no last newline": lambda text: text.rstrip("\n"),
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "tabs": lambda text: text.replace("  ", "\t"),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_every_example_behaves_however_it_is_saved(save):
    def resaved(examples):
        return tuple(example._replace(code=save(example.code), fixed=None) for example in examples)

    for rule in SOURCE_RULES:
        variant = replace(rule, fails=resaved(rule.fails), passes=resaved(rule.passes))
        assert list(example_failures(variant)) == []


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (b"\x7fELF\0\0", None, "binary"),
        (WRONG_KIND.encode("utf-16"), None, "UTF-16"),
        (b" " * (MAX_SOURCE_BYTES + 1), None, "limit of 8 MiB"),
        ("int a;\n#if OMPT_SUPPORT\n" + WRONG_KIND, 2, "#if without #endif"),
        (WRONG_KIND + "#endif\n", 6, "#endif without #if"),
        (WRONG_KIND + "/* ...\n", 6, "comment is never closed"),
        (WRONG_KIND + "}\n", 6, "braces do not balance"),
        (
            "void f() {" + "{" * 5000 + "ompt_enabled.enabled;" + "}" * 5001,
            None,
            "nested too deeply",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_hopeless_file_is_named_and_the_rest_are_checked(tree, content, line, cause):
    folder = tree({"bad.cpp": content, "good.cpp": WRONG_KIND})
    outcome = check_paths([folder])
    [entry] = outcome.unchecked
    assert (entry.path, entry.line) == (str(folder / "bad.cpp"), line)
    assert cause in entry.cause
    assert [finding.path for finding in outcome.findings] == [str(folder / "good.cpp")]
    assert outcome.exit_status() == 2


def test_things_that_are_not_files_are_named(tmp_path):
    (tmp_path / "dangling.c").symlink_to("nowhere.c")
    os.mkfifo(tmp_path / "pipe.c")
    outcome = check_paths([tmp_path, tmp_path / "absent.c"])
    assert [entry.cause for entry in outcome.unchecked] == [
        "no such file or folder",
        "cannot be read: No such file or directory",
        "not a regular file",
    ]


def test_a_public_header_that_is_not_c_at_all_is_unchecked(tree):
    outcome = check_paths([tree({"omp-tools.h": "<html>Not found</html>\n"})])
    assert "no OMPT declaration can be parsed" in outcome.unchecked[0].cause


def test_a_private_header_called_ompt_h_is_checked_as_a_tool(tree):
    code = (
        "class Profiler;\nvoid connect(session_t &session);\n"
        "static ompt_start_tool_result_t *ompt_start_tool(unsigned v, const char *r) {return 0;}\n"
    )
    outcome = check_paths([tree({"ompt.h": code})])
    assert [finding.rule for finding in outcome.findings] == ["tool/start-tool-hidden"]
    assert not outcome.unchecked


def test_an_ompt_h_that_declares_the_interface_must_be_c(tree):
    outcome = check_paths([tree({"ompt.h": "typedef uint64_t ompt_id_t;\nclass Tool {};\n"})])
    assert [(finding.rule.partition("/")[0], finding.line) for finding in outcome.findings] == [
        ("header", 2)
    ]


def test_columns_count_characters_whatever_the_comments_are_written_in(tree):
    for comment in ("/* é€ */".encode(), b"/* \xe9\xa9 */"):
        folder = tree({"omp-tools.h": comment + b" typedef int ompt_id_t;\n"})
        assert [finding.column for finding in check_paths([folder]).findings] == [22]


@settings(max_examples=400)
@given(st.sampled_from(EXAMPLES), st.randoms(use_true_random=False))
def test_damaged_code_never_causes_an_internal_error(tmp_path_factory, example, random):
    pieces = re.findall(r"\w+|\s+|.", example.code)
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(pieces) + 1)
        pieces[start : start + random.randint(0, 3)] = random.choices(
            example.code, k=random.randint(0, 2)
        )
    path = tmp_path_factory.mktemp("damaged") / example.path.rpartition("/")[2]
    path.write_text("".join(pieces))
    outcome = check_paths([path], Settings(cache=False, version="5.1"))
    assert [entry.cause for entry in outcome.unchecked if "internal" in entry.cause] == []
