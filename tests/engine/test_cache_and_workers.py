import os
import pty
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from ompt_lint.engine import workers
from ompt_lint.engine.check import Settings, check_paths
from tests.samples import IGNORED_RESULT, RIGHT_KIND, WRONG_KIND, places

COMMAND = [sys.executable, "-m", "ompt_lint", "check"]
USES_KIND = '#include "kmp.h"\nint __kmpc_test_lock() { GOT(ompt_mutex_lock); }'
DEFINES_GOT = (
    "#define GOT(kind) if (ompt_enabled.ompt_callback_mutex_acquired) "
    "ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(kind, 0, 0)"
)


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("own-cache")
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def judged(cache, monkeypatch):
    """The names of the files that were really checked."""
    names, real = [], workers.judge

    def counting(subject, *rest):
        names.append(subject.file.path.name)
        return real(subject, *rest)

    monkeypatch.setattr(workers, "judge", counting)
    return names


def test_only_what_changed_is_checked_again_whatever_its_time_and_size(tree, judged):
    folder = tree({"a.cpp": WRONG_KIND + " " * 5, "b.c": IGNORED_RESULT})
    first = check_paths([folder]).findings
    assert check_paths([folder]).findings == first
    stamp = (folder / "a.cpp").stat().st_mtime_ns
    tree({"a.cpp": RIGHT_KIND})
    os.utime(folder / "a.cpp", ns=(stamp, stamp))
    assert check_paths([folder]).findings == first[1:]
    assert judged == ["a.cpp", "b.c", "a.cpp"]


def test_an_include_that_appears_changes_or_is_shadowed_is_noticed(tree, cache):
    path = tree({"src/a.cpp": USES_KIND}) / "src/a.cpp"
    counts = []
    for files in (
        {},
        {"include/kmp.h": DEFINES_GOT},
        {"src/kmp.h": ""},
        {"src/kmp.h": DEFINES_GOT},
    ):
        tree(files)
        counts.append(len(check_paths([path]).findings))
    assert counts == [0, 1, 0, 1]


def test_other_settings_do_not_share_results(tree, judged):
    folder = tree({"a.cpp": WRONG_KIND})
    variants = [
        {},
        {"version": "5.1"},
        {"defines": ("X",)},
        {"include_dirs": (folder,)},
        {"ignore": ("lit",)},
    ]
    for settings in variants * 2:
        check_paths([folder], Settings(**settings))
    assert len(judged) == len(variants)


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:-9], lambda d: d.replace(b"lock", b"kcol")]
)
def test_a_damaged_cache_is_rebuilt(tree, cache, judged, damage):
    folder = tree({"a.cpp": WRONG_KIND})
    first = check_paths([folder]).findings
    for entry in set(cache.iterdir()) - set(cache.glob("key-*")):
        entry.write_bytes(damage(entry.read_bytes()))
    assert check_paths([folder]).findings == check_paths([folder]).findings == first
    assert judged == ["a.cpp", "a.cpp"]


def test_a_cache_that_came_with_the_checkout_is_not_read(tree, cache, judged, monkeypatch):
    folder = tree({"a.cpp": WRONG_KIND})
    check_paths([folder])
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(shutil.copytree(cache, folder / ".cache")))
    check_paths([folder]), check_paths([folder])
    assert judged == ["a.cpp", "a.cpp"]


def test_a_copied_cache_is_read_only_under_its_key(tree, cache, judged, monkeypatch):
    folder = tree({"a.cpp": WRONG_KIND})
    monkeypatch.setenv("OMPT_LINT_CACHE_KEY", "ours")
    check_paths([folder])
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(shutil.copytree(cache, folder / ".cache")))
    check_paths([folder])
    assert judged == ["a.cpp"]
    monkeypatch.setenv("OMPT_LINT_CACHE_KEY", "theirs")
    check_paths([folder])
    assert judged == ["a.cpp", "a.cpp"]


def test_links_in_and_to_the_cache_are_not_written_through(tree, cache, monkeypatch):
    root = tree({"in/a.cpp": WRONG_KIND, "in/.git/HEAD": "", "out/mine": "mine"})
    check_paths([root / "in"])
    for entry in list(cache.iterdir()):
        entry.unlink(), entry.symlink_to(root / "out/mine")
    check_paths([root / "in"])
    (root / "in/.cache").symlink_to(root / "out")
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(root / "in/.cache"))
    check_paths([root / "in"])
    assert [path.read_text() for path in (root / "out").iterdir()] == ["mine"]


def test_a_user_without_a_home_is_served(tree, monkeypatch):
    for name in ("OMPT_LINT_CACHE_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "getuid", lambda: 1_234_567)
    assert places(check_paths([tree({"a.cpp": WRONG_KIND})])) == [("emit/wrong-kind", 4)]


def test_no_cache_writes_nothing_and_an_unusable_cache_does_no_harm(tree, cache, monkeypatch):
    folder = tree({"a.cpp": WRONG_KIND})
    check_paths([folder], Settings(cache=False))
    assert list(cache.iterdir()) == []
    monkeypatch.setenv("OMPT_LINT_CACHE_DIR", str(folder / "a.cpp"))
    assert places(check_paths([folder])) == [("emit/wrong-kind", 4)]


def test_workers_give_what_one_process_gives(tree):
    folder = tree(
        {f"{n % 3}/{n}.cpp": [WRONG_KIND, "\0", IGNORED_RESULT, ""][n % 4] for n in range(100)}
    )
    alone, together = (check_paths([folder], Settings(cache=False, jobs=jobs)) for jobs in (1, 2))
    assert len(alone.findings) == 50
    assert (together.findings, together.unchecked) == (alone.findings, alone.unchecked)


def test_an_unrelated_file_loads_no_parser(tree):
    script = (
        "import sys; from pathlib import Path; from ompt_lint.engine.check import check_paths\n"
        "assert len(check_paths([Path(sys.argv[1])]).files) == 3; print(*sys.modules)"
    )
    folder = tree({"a.cpp": "int prompt();", "a.h": "typedef int a;", "a.f90": "end"})
    modules = subprocess.check_output([sys.executable, "-c", script, folder], text=True).split()
    parsers = ("clang", "fparser", "tree_sitter", "jsonschema", "ompt_lint.source.c.steps")
    assert [name for name in modules if name.startswith(parsers)] == []


def test_an_edit_outside_ompt_code_keeps_its_findings_and_loads_no_lexer(tree, cache):
    script = (
        "import sys; from ompt_lint import check_paths\n"
        "print(*(each.line for each in check_paths(sys.argv[1]).findings), *sys.modules)"
    )
    outputs = []
    for body in ("", "  first();\n  second();\n"):
        other = f"ompt_mutex_t kind;\nvoid other() {{\n  begin();\n{body}}}\n"
        folder = tree({"a.cpp": other + WRONG_KIND})
        command = [sys.executable, "-c", script, folder]
        outputs.append(subprocess.check_output(command, text=True).split())
    (first_line, *first), (second_line, *second) = outputs
    assert int(second_line) == int(first_line) + 2
    slow = {"msgspec", "yaml", "ompt_lint.source.c.tokens"}
    assert slow <= set(first)
    assert slow.isdisjoint(second)


def test_workers_that_share_one_folder_find_what_one_process_finds(tree):
    filler = "int unrelated;\n" * 2000
    folder = tree({f"{n}.cpp": [WRONG_KIND, RIGHT_KIND][n % 2] + filler for n in range(40)})
    alone, together = (check_paths([folder], Settings(cache=False, jobs=jobs)) for jobs in (1, 2))
    assert len(alone.findings) == 20
    assert (together.findings, together.judged) == (alone.findings, alone.judged)


@pytest.fixture
def long_job(tree):
    folder = tree({f"{n // 64}/{n}.cpp": WRONG_KIND * 120 for n in range(640)})
    return [*COMMAND, str(folder), "--no-cache", "--jobs", "2"]


def test_ctrl_c_stops_every_worker(long_job):
    process = subprocess.Popen(long_job, stderr=subprocess.PIPE, start_new_session=True)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while len(children.read_text().split()) < 2:
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_long_work_shows_progress_on_a_terminal(long_job):
    reader, terminal = pty.openpty()
    process = subprocess.Popen(
        long_job, stdout=subprocess.DEVNULL, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while b"/640" not in shown:
            shown += os.read(reader, 1000)
    process.send_signal(signal.SIGINT)
    process.wait(60)
    os.close(reader)
    assert b"Checking" in shown


@pytest.mark.parametrize("names", [[], ["a.cpp", "notes.txt"], ["clean.cpp"], ["absent.c"]])
def test_paths_alone_give_what_they_give_with_an_option(tree, names):
    folder = tree({"a.cpp": WRONG_KIND, "clean.cpp": RIGHT_KIND, "notes.txt": ""})

    def run(*options):
        command = [*COMMAND, *names, *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        return done.returncode, done.stdout, done.stderr

    assert run() == run("--format", "text")
