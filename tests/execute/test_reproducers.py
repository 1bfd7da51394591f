"""Each reproducer, run exactly as written, shows its defect."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest


def run(folder, **variables):
    # The system's tools alone: a reproducer needs nothing of ompt-lint's.
    environment = {"PATH": os.defpath, **{name: str(value) for name, value in variables.items()}}
    return subprocess.run([folder / "run.sh"], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("release", ["16", "23", "intel"])
def test_every_reproducer_shows_its_defect(cli, clang, corpus, tmp_path, release):
    options = "--runtime", corpus(f"runtime-{release}"), "--compiler", clang.command
    assert cli("conform", *options, "--reproducers", tmp_path).returncode == 1
    folders = sorted(tmp_path.iterdir())
    assert len(folders) > 50
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(run, folders))
    for folder, done in zip(folders, runs, strict=True):
        assert re.search(r"expected: .*\nfound: .*\n.* in \d+ of 10 runs", done.stdout), folder
        if done.returncode != 1:
            # Only a race may hide for ten runs, and then it hides from conform too.
            again = (cli("conform", folder, *options).returncode for _ in range(10))
            assert done.returncode == 0 in again, (folder.name, done.stdout[-500:])


@pytest.fixture
def test_lock(cli, clang, corpus, tmp_path):
    options = "--runtime", corpus("runtime-16"), "--select", "locks/test-lock"
    cli("conform", *options, "--reproducers", tmp_path / "it's here")
    return next((tmp_path / "it's here").iterdir())


def test_a_reproducer_passes_on_a_runtime_with_the_fix(test_lock, corpus, tmp_path):
    moved = shutil.move(test_lock, tmp_path / "else where")
    assert run(moved).returncode == 1
    assert run(moved, RUNTIME=corpus("runtime-17")).returncode == 0


def test_a_reproducer_that_cannot_run_does_not_pass(test_lock):
    assert run(test_lock, RUNTIME="/absent/libomp.so").returncode == 2
    assert run(test_lock, COMPILER="false").returncode == 2


def test_a_folder_with_other_files_is_refused(cli, clang, tree):
    done = cli("conform", "--reproducers", tree({"notes.txt": "mine"}))
    assert (done.returncode, "not an empty folder" in done.stderr) == (2, True)
