"""A runtime's file is judged by its excerpt. The user must never see a sign of that."""

from pathlib import Path

import pytest

from ompt_lint.engine.check import Settings, check_paths, fix_paths
from ompt_lint.source.emit import excerpt
from ompt_lint.source.emit.unit import Unit

OTHER = "/* Nothing\n   to do with tools. */\nint add(int a) {\n\n  return a + 1; // {\n}\n\n"
SITE = """void own(void **lock) {
  /* why */ if (ompt_enabled.ompt_callback_nest_lock)
    ompt_callbacks.ompt_callback(ompt_callback_nest_lock)(/**/ ompt_mutex_scope_begin, id(lock), 0);
}
"""


def seen(folder):
    result = check_paths([folder])
    return [(f.line, f.column, f.rule, f.message, f.fix) for f in result.findings], result.unchecked


@pytest.fixture
def parsed(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(tmp_path_factory.mktemp("own-cache")))
    names, real = [], Unit.__init__

    def counting(self, workspace, path, *rest):
        names.append(path.name)
        real(self, workspace, path, *rest)

    monkeypatch.setattr(Unit, "__init__", counting)
    return names


def test_an_edit_outside_ompt_code_moves_the_findings_without_a_parse(tree, parsed):
    folder = tree({"kmp_a.cpp": OTHER + SITE})
    assert [finding[:3] for finding in seen(folder)[0]] == [(10, 64, "emit/unknown-name")]
    edited = "// New.\n" + OTHER.replace("\n\n  return", "\n  a *= 2;\n\n  return")
    tree({"kmp_a.cpp": edited + SITE})
    assert [finding[:3] for finding in seen(folder)[0]] == [(12, 64, "emit/unknown-name")]
    assert parsed == ["kmp_a.cpp"]
    assert fix_paths([folder]).findings == []
    assert (folder / "kmp_a.cpp").read_text() == edited + SITE.replace("mutex_scope", "scope")


def test_a_kept_result_follows_the_headers_and_the_settings(tree, parsed):
    folder = tree({"kmp_a.cpp": '#include "own.h"\n' + OTHER + SITE, "own.h": ""})
    assert len(seen(folder)[0]) == 1
    assert check_paths([folder], Settings(ignore=("emit/unknown-name",))).findings == []
    tree({"own.h": "#define ompt_mutex_scope_begin ompt_scope_begin\n"})
    assert seen(folder)[0] == []


@pytest.mark.parametrize(
    "before",
    [
        OTHER,
        'void f() {\n  puts("}\\n/*");\n}\n',
        'void f() {\n  puts(R"(\n}\n/*)");\n}\n',
        "#define ONE /* a\n  b */ 1\n#define NONE \\\n\n",
        "// goes \\\n on\n",
        "void f() {\n#if A\n  g();\n}\n#else\n}\n#endif\n",
        "void f() {\n#define id(lock) lock, lock\n}\n",
        "void f(ompt_data_t *data) {\n  data->ptr = NULL;\n}\n",
        OTHER + "void f() {\n  {\n}\n",
        OTHER + "#endif\n",
        OTHER + "/* open\n",
    ],
)
def test_the_excerpt_gives_what_the_whole_file_gives(tree, monkeypatch, before):
    folder = tree({"kmp_a.cpp": SITE.replace("own", "first") + before + SITE})
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(folder / ".one"))
    by_excerpt = seen(folder)
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(folder / ".other"))
    monkeypatch.setattr(excerpt, "is_header", Path.exists)
    assert seen(folder) == by_excerpt != ([], [])
