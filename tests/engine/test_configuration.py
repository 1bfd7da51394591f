import json

import pytest

from ompt_lint.engine.check import Settings, check_paths
from ompt_lint.errors import InputError
from tests.samples import IGNORED_RESULT, WRONG_KIND, places

SOURCES = {"src/lock.cpp": WRONG_KIND, "tools/tool.c": IGNORED_RESULT}
KIND, RESULT = ("emit/wrong-kind", 4), ("tool/ignored-set-result", 3)


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("", [KIND, RESULT]),
        ('version = 1\nselect = ["tool"]', [RESULT]),
        ('\ufeffignore = ["tool/ignored-set-result"]\r\n', [KIND]),
        ('exclude = ["src/"]', [RESULT]),
        ('exclude = ["*.c"]', [KIND]),
        ('exclude = ["**/lock.cpp"]', [RESULT]),
        ('exclude = ["**/src/**"]', [RESULT]),
        ('exclude = ["src/**/*.cpp"]', [RESULT]),
        ('exclude = ["/src", "/tool.c"]', [RESULT]),
        ('[per-file-ignores]\n"tools/*" = ["tool", "emit"]', [KIND]),
    ],
)
def test_a_file_follows_the_configuration_in_the_tree_and_alone(tree, config, expected):
    folder = tree({**SOURCES, "ompt-lint.toml": config})
    assert places(check_paths([folder])) == expected
    assert [pair for name in SOURCES for pair in places(check_paths([folder / name]))] == expected


def test_the_nearest_configuration_wins_and_options_win_over_it(tree):
    folder = tree(
        {
            **SOURCES,
            "pyproject.toml": '[tool.ompt-lint]\nselect = ["tool"]',
            "tools/ompt-lint.toml": 'ignore = ["tool"]',
            "src/pyproject.toml": '[project]\nname = "not ours"',
        }
    )
    assert places(check_paths([folder])) == []
    assert places(check_paths([folder], Settings(select=("emit",)))) == [KIND]
    assert places(check_paths([folder], Settings(config=folder / "pyproject.toml"))) == [RESULT]


def test_severity_and_fail_on_decide_the_exit_status(tree, cli):
    folder = tree({"tool.c": IGNORED_RESULT})
    assert cli("check", folder).returncode == 0
    assert cli("check", folder, "--fail-on", "note").returncode == 1
    tree({"ompt-lint.toml": '[severity]\ntool = "warning"'})
    assert cli("check", folder).returncode == 1
    assert cli("check", folder, "--fail-on", "error").returncode == 0
    tree({"ompt-lint.toml": '[severity]\n"tool/ignored-set-result" = "note"\ntool = "error"'})
    done = cli("check", folder)
    assert (done.returncode, done.stdout.count(": note: ")) == (0, 1)


@pytest.mark.parametrize(
    ("name", "config", "line", "cause"),
    [
        (
            "ompt-lint.toml",
            'spec = "5.2"\nselcet = []',
            2,
            "unknown key 'selcet'; did you mean 'select'?",
        ),
        ("ompt-lint.toml", "\nspec = 5.2", 2, "put it in quotes"),
        ("ompt-lint.toml", "version = 2", 1, "1 was expected"),
        ("ompt-lint.toml", "\n\nselect = emit", 3, "not valid TOML"),
        ("ompt-lint.toml", 'ignore = [\n"emit/wrong-knd"]', 2, "did you mean 'emit/wrong-kind'?"),
        ("pyproject.toml", "[tool.x]\nignores = 1\n[tool.ompt-lint]\nignores = []", 4, "'ignore'?"),
    ],
)
def test_a_bad_configuration_is_refused_with_its_line(tree, name, config, line, cause):
    folder = tree({**SOURCES, name: config})
    with pytest.raises(InputError) as caught:
        check_paths([folder])
    assert cause in caught.value.cause
    assert (caught.value.path, caught.value.line) == (str(folder / name), line)


@pytest.mark.parametrize("ids", [["emit", "tool"], ["emit,tool"], ["emit", "--select", "tool"]])
def test_select_takes_several_ids_in_any_spelling(tree, cli, ids):
    done = cli("check", "--select", *ids, "src", "tools", "--format", "json", cwd=tree(SOURCES))
    assert [finding["path"] for finding in json.loads(done.stdout)["findings"]] == list(SOURCES)


def test_select_joined_by_an_equals_sign_takes_more_ids_too(tree, cli):
    done = cli("check", "--select=emit", "tool", "--format", "json", cwd=tree(SOURCES))
    assert [finding["path"] for finding in json.loads(done.stdout)["findings"]] == list(SOURCES)


def test_selecting_only_trace_rules_is_refused(tree):
    with pytest.raises(InputError, match="ompt-lint trace"):
        check_paths([tree(SOURCES)], Settings(select=("trace",)))


def test_the_table_in_pyproject_may_be_quoted_but_not_misspelt(tree):
    folder = tree({**SOURCES, "pyproject.toml": '[tool."ompt-lint"]\nselect = ["tool"]'})
    assert places(check_paths([folder])) == [RESULT]
    tree({"pyproject.toml": '[tool.ompt_lint]\nselect = ["tool"]'})
    with pytest.raises(InputError, match=r"the table is \[tool.ompt-lint\]"):
        check_paths([folder])


def test_compile_commands_give_include_folders_and_macros(tree):
    folder = tree(
        {
            "far/away/events.h": "void on_flush(ompt_data_t *thread_data, DATA);",
            "src/tool.c": '#include "events.h"\n' + IGNORED_RESULT.partition("\n")[2],
        }
    )
    command = "cc -I ../far/away '-DDATA=int id' -c ../src/tool.c"
    entry = {"directory": str(folder / "build"), "file": "../src/tool.c", "command": command}
    tree({"build/compile_commands.json": json.dumps([entry])})
    rule = ("tool/callback-signature",)
    assert places(check_paths([folder / "src"], Settings(select=rule))) == []
    found = places(check_paths([folder / "src"], Settings(select=rule, build=folder / "build")))
    assert found == [(*rule, 3)]


@pytest.mark.parametrize(
    ("content", "cause"), [("[\n{", ":2: not valid JSON"), ("[{}]", "not a list")]
)
def test_bad_compile_commands_are_refused(tree, cli, content, cause):
    folder = tree({**SOURCES, "compile_commands.json": content})
    done = cli("check", folder, "-p", folder)
    assert done.returncode == 2
    assert cause in done.stderr


def test_hidden_folders_and_build_trees_are_left_out(tree):
    others = {".git/a.cpp": WRONG_KIND, "build/a.cpp": WRONG_KIND, "build/CMakeCache.txt": ""}
    assert places(check_paths([tree({**SOURCES, **others})])) == [KIND, RESULT]
