import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from ompt_lint.errors import InputError
from ompt_lint.output.files import check_destination, replacing, write_file
from ompt_lint.output.kinds import GENERATED, Kind
from tests.samples import RIGHT_KIND, WRONG_KIND


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "--write-baseline", "a.c", "b.c"],
        ["check", "a.c", "-o", "a.c"],
        ["check", ".", "-o", "soft.txt"],
        ["check", "a.c", "-o", "hard.txt"],
        ["check", "a.c", "-o", "ompt-lint.toml"],
        ["check", "a.c", "--baseline", "old.json", "-o", "old.json"],
        ["model", "a.c", "-o", "a.c"],
        ["model", "s.yaml", "-o", "s.yaml"],
        ["rules", "-o", "a.c"],
    ],
)
def test_no_command_overwrites_an_input_or_a_source(cli, tree, arguments):
    files = {"a.c": WRONG_KIND, "b.c": RIGHT_KIND, "s.yaml": "version: 1\n", "old.json": "{}"}
    files["ompt-lint.toml"] = 'spec = "5.2"\n'
    root = tree(files)
    (root / "soft.txt").symlink_to("a.c")
    os.link(root / "a.c", root / "hard.txt")
    done = cli(*arguments, cwd=root)
    assert (done.returncode, "not overwritten" in done.stderr) == (2, True)
    assert {name: (root / name).read_text() for name in files} == files


def test_a_failure_leaves_the_old_content_and_no_litter(tmp_path):
    path = tmp_path / "report.json"
    path.write_text(old := "no findings in 1 file\n")
    with pytest.raises(ZeroDivisionError), replacing(path, Kind.REPORT) as stream:
        stream.write(b"half")
        raise ZeroDivisionError
    assert (path.read_text(), list(tmp_path.iterdir())) == (old, [path])


def test_our_own_generated_source_may_be_replaced(tmp_path):
    path = tmp_path / "features.h"
    write_file(path, f"/* {GENERATED} for libomp */\n", Kind.CONFORMANCE)
    write_file(path, "int mine;\n", Kind.CONFORMANCE)
    with pytest.raises(InputError, match="is not a conformance report"):
        write_file(path, "", Kind.CONFORMANCE)


FORMATS = ("text", "json", "sarif", "github", "junit", "markdown")
WRITERS = [
    *(
        (Kind.REPORT, ["check", f, "--format", name, "-o"])
        for name in FORMATS
        for f in ("a.c", "b.c")
    ),
    (Kind.REPORT, ["check", "absent.c", "-o"]),
    (Kind.BASELINE, ["check", "a.c", "--write-baseline"]),
    *((Kind.RULES, ["rules", "--format", name, "-o"]) for name in ("text", "json", "markdown")),
    (Kind.RULES, ["rules", "--test", "--select", "lit/unused-prefix", "-o"]),
    *(
        (Kind.MODEL, ["model", "locks/lock", "--show", v, "-o"])
        for v in ("trace", "patterns", "source")
    ),
    (Kind.MODEL, ["model", "loop.c", "-o"]),
    (
        Kind.TIMELINE,
        ["export", Path(__file__).parent / "trace/stored/compact-version-1.ompt", "-o"],
    ),
]


@pytest.mark.parametrize(("kind", "arguments"), WRITERS)
def test_each_output_is_known_again_and_no_other_kind_replaces_it(cli, tree, kind, arguments):
    loop = "void f(void) {\n#pragma omp unroll full\nfor (int i = 0; i < 2; i++);\n}"
    root = tree({"a.c": WRONG_KIND, "b.c": RIGHT_KIND, "loop.c": loop})
    cli(*arguments, "out", cwd=root)
    check_destination(root / "out", kind)
    other = Kind.CONFORMANCE
    with pytest.raises(InputError, match=f"is {kind.value}, not {other.value}"):
        check_destination(root / "out", other)


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize(
    "content", [b"my notes\n", b"\x7fELF\0\0", b'{"version": 1}', b"version: 1\nsteps: []\n"]
)
def test_a_file_of_the_user_s_is_never_replaced(tree, kind, content):
    with pytest.raises(InputError, match="not overwritten"):
        write_file(tree({"mine": content}) / "mine", "", kind)


@pytest.mark.parametrize("option", [["trace", "--write-known"], ["trace", "-o"], ["export", "-o"]])
def test_a_forgotten_name_before_a_list_of_traces_costs_no_trace(cli, tree, option):
    trace = (Path(__file__).parent / "trace/stored/compact-version-1.ompt").read_bytes()
    root = tree({"run.ompt": trace, "run.ompt.rank1": trace})
    done = cli(*option, "run.ompt", "run.ompt.rank1", cwd=root)
    assert (done.returncode, "is a trace, not" in done.stderr) == (2, True)
    assert (root / "run.ompt").read_bytes() == trace


@pytest.mark.parametrize("command", [["trace", "t.jsonl"], ["conform"]])
def test_one_name_for_two_outputs_is_refused_before_the_work(cli, tmp_path, command):
    done = cli(*command, "-o", "out", "--write-known", "./out", cwd=tmp_path)
    assert (done.returncode, "is named for both" in done.stderr) == (2, True)


@pytest.mark.parametrize("mark", [None, ".git/HEAD", "ompt-lint.toml"])
@pytest.mark.parametrize("output", ["dangling", "empty", "folder/new", "hop"])
def test_a_checkout_s_link_does_not_send_a_report_outside(cli, tree, mark, output):
    root = tree({"in/a.c": WRONG_KIND, "out/empty": "", f"in/{mark}": ""})
    targets = {"dangling": "../out/new", "empty": "../out/empty", "folder": "../out"}
    for name, target in {**targets, "hop": "folder/new"}.items():
        (root / "in" / name).symlink_to(target)
    done = cli("check", "-o", output, cwd=root / "in")
    assert (done.returncode, "leads out of its tree" in done.stderr) == (2, True)
    assert [(path.name, path.read_text()) for path in (root / "out").iterdir()] == [("empty", "")]


def test_a_link_inside_the_tree_and_the_user_s_own_folder_link_are_followed(cli, tree):
    root = tree({"in/a.c": WRONG_KIND, "in/.git/HEAD": "", "in/reports/x": "", "scratch/x": ""})
    (root / "in/latest").symlink_to("reports/1.txt")
    (root / "mine").symlink_to("scratch")
    for output in ("latest", "../mine/2.txt"):
        assert cli("check", "-o", output, cwd=root / "in").returncode == 1
    assert (root / "in/reports/1.txt").read_text() == (root / "scratch/2.txt").read_text() != ""


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["rules"], 0), (["rules", "-o", "/dev/stdout"], 0), (["--help"], 0), (["check", "a.c"], 1)],
)
def test_a_closed_pipe_does_not_change_the_status(tree, arguments, status):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "ompt_lint", *arguments]
    done = subprocess.run(command, stdout=writer, stderr=writer, cwd=tree({"a.c": WRONG_KIND}))
    os.close(writer)
    assert done.returncode == status


def test_a_pipe_and_a_device_are_written_in_place(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_file, args=(pipe, "text", Kind.REPORT))
    writer.start()
    assert pipe.read_text() == "text"
    writer.join()
    assert pipe.is_fifo()


def test_standard_output_is_appended_to(tmp_path):
    log = tmp_path / "log"
    log.write_text("before\n")
    with log.open("a") as stream:
        command = [sys.executable, "-m", "ompt_lint", "rules", "-o", "/dev/stdout"]
        subprocess.run(command, stdout=stream, check=True)
    assert log.read_text().startswith("before\nemit/")


def test_fix_keeps_links_mode_and_owner(cli, tree):
    root = tree({"linked.c": WRONG_KIND, "owned.c": WRONG_KIND})
    os.link(root / "linked.c", root / "other-name")
    (root / "owned.c").chmod(0o640)
    if os.geteuid() == 0:
        os.chown(root / "owned.c", 1234, 5678)
    before = (root / "owned.c").stat()
    assert cli("check", "--fix", root).returncode == 0
    after = (root / "owned.c").stat()
    assert (root / "other-name").read_text() == (root / "owned.c").read_text() == RIGHT_KIND
    assert after[:1] + after[4:6] == before[:1] + before[4:6]


def test_fix_leaves_a_read_only_file_alone(cli, tree):
    path = tree({"a.c": WRONG_KIND}) / "a.c"
    path.chmod(0o444)
    done = cli("check", "--fix", path)
    assert (done.returncode, path.read_text()) == (2, WRONG_KIND)
    assert "cannot be fixed: is read-only" in done.stdout
