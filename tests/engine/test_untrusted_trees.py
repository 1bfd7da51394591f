"""A checked tree cannot make ompt-lint show, change or run anything outside it."""

import json
import subprocess

import pytest

from tests.samples import IGNORED_RESULT, WRONG_KIND

SECRET = "hunter2"
RULE = """\
version: 1
id: acme/show
severity: warning
summary: s
check: CHECK
message: "{found}"
why: w
reference: r
fails: [{code: EXAMPLE}]
passes: [{code: ""}]
"""
SHOWS_CALLS = RULE.replace("CHECK", "code/pattern\nwith: {pattern: show(...)}")
REWRITES_TEXT = RULE.replace(
    "CHECK", "text/forbidden-pattern\nwith: {pattern: hunt, replacement: x}"
)
OUTSIDE = {
    "outside/key.h": f"#define KEY {SECRET}\n",
    "outside/key.txt": f"{SECRET}\n",
    "outside/key.yaml": f"{SECRET}: 1\n",
    "outside/key.toml": f"{SECRET} = 1\n",
    "outside/key.json": json.dumps([SECRET]),
    "outside/flags": f"-DKEY={SECRET}",
}
USES_KEY = "void f(void) { show(KEY); }\n"


@pytest.fixture(params=["git", "archive"])
def checkout(request, tree):
    """Writes files and links into a checkout beside outside/. It has a rule that shows calls."""
    folder = tree({**OUTSIDE, "checkout/lint/show.yaml": SHOWS_CALLS}) / "checkout"
    if request.param == "git":
        git(folder, "init", "-q")

    def write(files=None, links=None, config=""):
        files = {"ompt-lint.toml": f'rules = ["lint"]\n{config}', **(files or {})}
        tree({f"checkout/{name}": text for name, text in files.items()})
        for name, target in (links or {}).items():
            (folder / name).unlink(missing_ok=True)
            (folder / name).symlink_to(target)
        return folder

    return write


def git(folder, *arguments):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def said(done):
    assert SECRET not in done.stdout + done.stderr
    return done.stdout + done.stderr


def database(folder, flags):
    return json.dumps([{"directory": str(folder), "file": "a.c", "command": f"cc {flags} a.c"}])


@pytest.mark.parametrize("named", [".", "a.c"])
def test_a_link_out_of_the_tree_is_neither_shown_nor_fixed(checkout, cli, named):
    folder = checkout({"lint/show.yaml": REWRITES_TEXT}, {"a.c": "../outside/key.txt"})
    for options in ([], ["--fix"], ["--fix", "--dry-run"], ["--fix", "-I", "../outside"]):
        done = cli("check", named, *options, cwd=folder)
        assert (done.returncode, "a.c: not checked: is a link" in said(done)) == (2, True)
    assert (folder.parent / "outside/key.txt").read_text() == OUTSIDE["outside/key.txt"]


def test_a_link_into_gits_own_folder_is_refused(checkout, cli):
    files = {"lint/show.yaml": REWRITES_TEXT, ".git/token": SECRET}
    done = cli("check", cwd=checkout(files, {"a.c": ".git/token"}))
    assert (done.returncode, "is a link" in said(done)) == (2, True)


@pytest.mark.parametrize(
    ("include", "config"),
    [
        ("../outside/key.h", ""),
        ("{outside}/key.h", ""),
        ("outside/key.h", ""),
        ("door/key.h", ""),
        ("key.h", 'include-dirs = ["../outside"]'),
        ("key.h", 'include-dirs = ["door"]'),
        ("key.h", 'build = "."'),
    ],
)
def test_a_header_outside_is_read_only_if_the_user_names_its_folder(
    checkout, cli, tmp_path, include, config
):
    source = f'#include "{include.format(outside=tmp_path / "outside")}"\n{USES_KEY}'
    files = {
        "a.c": source,
        "compile_commands.json": database(tmp_path / "checkout", "-I../outside"),
    }
    folder = checkout(files, {"door": "../outside"}, config)
    assert SECRET in cli("check", "-I", "../outside", cwd=folder).stdout
    assert "key.h: not read: outside the checked tree" in said(cli("check", cwd=folder))
    assert "not read" in said(cli("check", "checkout/a.c", cwd=tmp_path))


def test_libclang_is_kept_inside_too(checkout, cli, tree):
    tree({"outside/names.h": f"#define NAME {SECRET}\n"})
    header = '#define PATH "../outside/names.h"\n#include PATH\ntypedef NAME ompt_id_t;\n'
    folder = checkout({"omp-tools.h": header})
    assert SECRET in cli("check", "-I", "../outside", cwd=folder).stdout
    assert "names.h: not read" in said(cli("check", cwd=folder))


@pytest.mark.parametrize(
    ("files", "links", "config", "options", "place"),
    [
        ({"ompt-lint.toml": '\nrules = ["../outside"]'}, {}, "", [], "ompt-lint.toml:2: rules"),
        ({}, {"lint/key.yaml": "../../outside/key.yaml"}, "", [], "key.yaml: is a link"),
        ({}, {}, 'baseline = "../outside/key.json"', [], "ompt-lint.toml:2: baseline"),
        ({}, {"b.json": "../outside/key.json"}, 'baseline = "b.json"', [], "toml:2: baseline"),
        ({}, {"b.json": "../outside/key.json"}, "", ["--baseline", "b.json"], "b.json: is a link"),
        ({}, {}, 'build = "../outside/key.json"', [], "ompt-lint.toml:2: build"),
        (
            {"x/ompt-lint.toml": ""},
            {"x/ompt-lint.toml": "../../outside/key.toml"},
            "",
            ["x"],
            "link",
        ),
    ],
)
def test_settings_outside_are_refused_unread(checkout, cli, files, links, config, options, place):
    done = cli("check", *options, cwd=checkout({"a.c": USES_KEY, **files}, links, config))
    assert (done.returncode, place in said(done)) == (2, True)


def test_a_response_file_outside_needs_a_build_that_the_user_names(checkout, cli, tmp_path):
    commands = database(tmp_path / "checkout", "@../outside/flags")
    folder = checkout({"a.c": USES_KEY, "compile_commands.json": commands}, config='build = "."')
    assert "@../outside/flags leads out of the tree" in said(cli("check", cwd=folder))
    assert SECRET in cli("check", "-p", ".", cwd=folder).stdout


def test_a_profile_cannot_list_a_folder_outside(checkout, cli, tree):
    tree({f"outside/{SECRET}.c": "void f() { acme.ompt_callback_flush(0, 0); }"})
    profile = {"version": 1, "runtime": "acme", "signs": "acme|_state", "callbacks": ["acme.EVENT"]}
    profile |= {"status_macro": "EVENT_state"}
    profile |= {"emitted_elsewhere": {"events": "ompt", "folders": ["../outside"]}}
    status = "#define ompt_callback_flush_state ompt_set_never\n"
    folder = checkout({"lint/spec/runtimes/a.yaml": json.dumps(profile), "status.h": status})
    assert SECRET in cli("check", "-I", "../outside", cwd=folder).stdout
    assert "outside: not read" in said(cli("check", cwd=folder))


def test_a_rules_example_reads_nothing_outside_itself(checkout, cli, tmp_path):
    example = json.dumps(f'#include "{tmp_path}/outside/key.h"\n{USES_KEY}') + ", says: nothing"
    folder = checkout({"lint/show.yaml": SHOWS_CALLS.replace("EXAMPLE", example)})
    done = cli("rules", "--test", "--select", "acme", cwd=folder)
    assert (done.returncode, "key.h is no part of it" in said(done)) == (1, True)


@pytest.mark.parametrize("name", ["../a.c", "/tmp/a.c", "x/../../a.c"])
def test_a_rules_example_names_no_file_outside_itself(checkout, cli, name):
    for example in (f'"", path: "{name}"', f'"", files: {{"{name}": ""}}'):
        folder = checkout({"lint/show.yaml": SHOWS_CALLS.replace("EXAMPLE", example)})
        done = cli("rules", "--test", "--select", "acme", cwd=folder)
        assert (done.returncode, "show.yaml:10: fails.0" in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["b/../outside/key.h", "b/door/key.h", "{outside}/key.h"])
def test_a_patch_that_names_a_file_outside_is_refused(checkout, cli, tmp_path, name):
    folder = checkout({"lint/show.yaml": REWRITES_TEXT}, {"door": "../outside"})
    name = name.format(outside=tmp_path / "outside")
    patch = f"--- /dev/null\n+++ {name}\n@@ -0,0 +1 @@\n+#define KEY\n"
    done = cli("check", "--fix", "-", cwd=folder, input=patch)
    assert (done.returncode, "lies outside the checkout" in said(done)) == (2, True)
    assert (tmp_path / "outside/key.h").read_text() == OUTSIDE["outside/key.h"]


def test_model_keeps_to_the_tree(checkout, cli, tree):
    tree({"outside/n.h": "#define N 7\n"})
    nest = (
        '#include "../outside/n.h"\nvoid f() {\n#pragma omp reverse\nfor (int i = 0; i < N; i++);}'
    )
    folder = checkout({"a.c": nest})
    assert "7 iterations" in cli("model", "a.c", "-I", "../outside", cwd=folder).stdout
    output = cli("model", "a.c", cwd=folder).stdout
    assert ("7 iterations" in output, "n.h was not read" in output) == (False, True)


@pytest.mark.parametrize("kind", ["submodule", "nested", "bare"])
@pytest.mark.parametrize("named", [".", "lib"])
def test_a_repositorys_settings_run_no_command(tree, cli, kind, named):
    root = tree({"top/lib/a.cpp": "int a;\n", "top/lib/.gitattributes": "* filter=x diff=x\n"})
    top, lib, witness = root / "top", root / "top/lib", root / "ran"
    for folder in (lib, top):
        git(folder, "init", "-q")
        git(folder, "add", *(["."] if folder == lib or kind == "submodule" else ["--refresh"]))
        git(folder, "commit", "--allow-empty", "-qm", "Start")
    tree({"top/lib/a.cpp": WRONG_KIND, "top/lib/.git/hooks/post-index-change": f"touch {witness}"})
    (lib / ".git/hooks/post-index-change").chmod(0o755)
    (lib / ".gitattributes").touch()
    for key in ("core.fsmonitor", "filter.x.clean", "diff.x.textconv", "diff.external"):
        git(lib, "config", key, f"touch {witness}; cat")
    if kind == "bare":
        git(lib, "config", "core.worktree", str(lib))
        for entry in (lib / ".git").iterdir():
            entry.rename(lib / entry.name)
        (lib / ".git").rmdir()
    done = cli("check", named, "--diff", "HEAD", cwd=top)
    assert (done.returncode, "lib/a.cpp:4" in done.stdout, witness.exists()) == (1, True, False)


def test_ordinary_links_and_system_headers_draw_no_remark(checkout, cli):
    files = {"common/a.txt": WRONG_KIND, "src/b.c": f'#include "/usr/include/errno.h"\n{USES_KEY}'}
    folder = checkout(files, {"src/a.cpp": "../common/a.txt"}, 'include-dirs = ["/usr/include"]')
    for paths in (["src"], ["src/a.cpp", "src/b.c"]):
        done = cli("check", *paths, cwd=folder)
        assert (done.returncode, "a.cpp:4:9" in done.stdout, done.stderr) == (1, True, "")


@pytest.mark.parametrize(("build", "links"), [("../build", {}), ("build", {"build": "../build"})])
def test_a_build_outside_the_tree_is_the_users_own(checkout, cli, tree, tmp_path, build, links):
    commands = database(tmp_path / "checkout", "-I../build/made")
    tree({"build/compile_commands.json": commands, "build/made/made.h": "#define KEY made\n"})
    folder = checkout({"a.c": f'#include "made.h"\n{USES_KEY}'}, links, f'build = "{build}"')
    done = cli("check", cwd=folder)
    assert ("show(made)" in done.stdout, done.stderr) == (True, "")


def test_what_the_user_names_is_trusted(checkout, cli, tree, tmp_path):
    tree({"shared/show.yaml": SHOWS_CALLS, "elsewhere/tool.c": IGNORED_RESULT})
    config = 'rules = ["../shared"]\ninclude-dirs = ["../outside"]'
    files = {"ompt-lint.toml": config, "a.c": f'#include "key.h"\n{USES_KEY}'}
    folder = checkout(files, {"b.c": "../elsewhere/tool.c"})
    done = cli("check", ".", "../elsewhere", "--config", "ompt-lint.toml", cwd=folder)
    assert (done.returncode, SECRET in done.stdout, "b.c:3:3" in done.stdout) == (1, True, True)
    assert "show(KEY)" in cli("check", "a.c", "--rules", "../shared", cwd=folder).stdout
    (tmp_path / "own.c").symlink_to("elsewhere/tool.c")
    assert "own.c:3:3" in cli("check", "own.c", cwd=tmp_path).stdout


@pytest.mark.parametrize("config", ['include-dirs = ["loop.h"]', 'build = "loop.h"'])
def test_a_loop_of_links_is_an_error_like_another(checkout, cli, config):
    folder = checkout({"a.c": '#include "loop.h"\n'}, {"loop.h": "loop.h"}, config)
    done = cli("check", cwd=folder)
    assert (done.returncode, "loop.h: " in said(done)) == (2, True)


def test_an_archive_under_a_folder_named_src_does_not_own_its_neighbours(tree, cli):
    root = tree({"me/src/mine/a.cpp": WRONG_KIND, "me/src/theirs/b.c": ""})
    (root / "me/src/theirs/a.cpp").symlink_to("../mine/a.cpp")
    assert cli("check", "--fix", root / "me/src/theirs").returncode == 2
    assert (root / "me/src/mine/a.cpp").read_text() == WRONG_KIND
