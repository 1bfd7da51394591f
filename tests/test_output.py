import os
import subprocess
import sys
import threading

import pytest

from ompt_lint.errors import InputError
from ompt_lint.output import GENERATED, replacing, write_file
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
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(path) as stream:
        stream.write(b"half")
        raise ZeroDivisionError
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_our_own_generated_source_may_be_replaced(tmp_path):
    path = tmp_path / "features.h"
    write_file(path, f"/* {GENERATED} */\n")
    write_file(path, "int mine;\n")
    with pytest.raises(InputError, match="is a source file"):
        write_file(path, "")


def test_a_pipe_and_a_device_are_written_in_place(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_file, args=(pipe, "text"))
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
