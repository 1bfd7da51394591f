"""The gate stops what is new or worse, and lets a right fix pass."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml

from ompt_lint.spec.data import builtin

SELECTED = (
    "locks/lock",
    "dispatch/static-chunked",
    "inquiry/parallel",
    "inquiry/hints",
    "inquiry/taskloop",
    "worksharing/scope",
)
IMPLEMENTATION = "impl in mutex_acquire(ompt_mutex_critical)"


def conform(*names):
    return "conform", *(word for name in names for word in ("--select", name))


class Files:
    """The written files, to change before `run`."""

    def __init__(self, cli, written, path):
        self.cli, self.path = cli, path
        self.known = yaml.safe_load(written.read_text())
        self.lock = yaml.safe_load(written.with_name("known.yaml.lock").read_text())
        self.build = self.lock["locked"]["default with clang"]

    def rows(self, scenario):
        return self.build["scenarios"][scenario].setdefault("findings", [])

    def forget(self, deviation):
        self.known["causes"] = [e for e in self.known["causes"] if e["deviation"] != deviation]

    def run(self, *options, select=SELECTED):
        """The status, the new causes, and the scenarios with news."""
        self.path.write_text(yaml.safe_dump(self.known))
        self.path.with_name("known.yaml.lock").write_text(yaml.safe_dump(self.lock))
        done = self.cli(*conform(*select), "--known", self.path, "--format", "json", *options)
        self.report = json.loads(done.stdout)
        causes = [cause["id"] for cause in self.report["causes"] if cause["new"]]
        return done.returncode, causes, [r["scenario"] for r in self.report["results"] if r["new"]]


@pytest.fixture(scope="module")
def written(cli, clang, tmp_path_factory):
    known = tmp_path_factory.mktemp("gate") / "known.yaml"
    assert cli(*conform(*SELECTED), "--write-known", known).returncode == 0
    return known


@pytest.fixture
def files(cli, written, tmp_path):
    return Files(cli, written, tmp_path / "known.yaml")


def test_an_unchanged_runtime_passes_with_one_entry_for_each_cause(files):
    assert files.run("--fail-on-stale") == (0, [], [])
    listed = [entry["deviation"] for entry in files.known["causes"]]
    assert sorted(listed) == sorted(cause["id"] for cause in files.report["causes"])
    assert all(entry["reason"] for entry in files.known["causes"])


def test_a_cause_that_is_not_listed_fails_even_if_it_is_a_note(files):
    files.forget("clang/static-chunks")
    files.forget("clang/closing-barrier-address")
    assert files.run()[:2] == (1, ["clang/static-chunks", "clang/closing-barrier-address"])


def test_a_wider_gap_under_a_known_cause_fails(files):
    [row] = files.rows("dispatch/static-chunked")
    row["at"] = {step: count - 1 for step, count in row["at"].items()}
    assert files.run() == (1, ["clang/static-chunks"], ["dispatch/static-chunked"])


def test_a_known_cause_that_grows_beside_a_new_one_is_no_second_bug(files):
    rows = files.rows("inquiry/taskloop")
    error = next(row for row in rows if not row.get("note"))
    other = next(row for row in rows if row["deviation"] != error["deviation"])
    other["at"] = {}
    assert files.run()[:2] == (1, [other["deviation"]])
    files.forget(error["deviation"])
    assert files.run()[:2] == (1, [error["deviation"]])


def test_an_unnamed_cause_has_gone_although_a_known_one_has_its_signature(files):
    [row] = files.rows("dispatch/static-chunked")
    signature = {"requirement": row["requirement"], "rule": row["rule"]}
    files.known["causes"].append({"signatures": [signature], "scenario": "dispatch/static-chunked"})
    assert files.run()[0] == 0
    assert files.run("--fail-on-stale")[0] == 1


def test_a_wrong_value_that_becomes_another_wrong_value_fails(files):
    rows = files.rows("inquiry/taskloop")
    next(row for row in rows if row.get("found") == "in-runtime")["found"] = "no-address"
    assert files.run()[::2] == (1, ["inquiry/taskloop"])


def test_a_known_cause_that_spreads_to_another_scenario_fails(files):
    files.rows("locks/lock").append(files.rows("dispatch/static-chunked").pop())
    assert files.run() == (1, ["clang/static-chunks"], ["dispatch/static-chunked"])


def test_a_known_cause_at_an_event_that_a_fix_has_added_passes(files):
    record = files.build["scenarios"]["inquiry/taskloop"]
    record["findings"] = [row for row in record["findings"] if row.get("event") != "work"]
    assert files.run()[0] == 1
    # The lock has the callback, but at another step.
    record["events"] |= {name: [99] for name in record["events"] if name.startswith("work")}
    assert files.run() == (0, [], [])


def test_an_event_that_took_the_place_of_another_kind_was_not_added(files):
    record = files.build["scenarios"]["inquiry/taskloop"]
    record["findings"] = [row for row in record["findings"] if row.get("event") != "work"]
    record["events"]["work ompt_work_scope"] = record["events"].pop("work ompt_work_taskloop")
    assert files.run()[0] == 1


def test_a_fix_of_a_crash_may_bring_known_causes_to_light_and_a_lack(files):
    files.rows("locks/lock").append(files.rows("dispatch/static-chunked").pop())
    del files.build["scenarios"]["worksharing/scope"]["unsupported"]
    assert files.run()[2] == ["dispatch/static-chunked", "worksharing/scope"]
    for name in ("dispatch/static-chunked", "worksharing/scope"):
        files.build["scenarios"][name]["cut_short"] = True
    assert files.run() == (0, [], [])


def test_a_scenario_that_can_no_longer_be_judged_fails(files):
    del files.build["scenarios"]["worksharing/scope"]["unsupported"]
    assert files.run() == (1, [], ["worksharing/scope"])


def test_a_callback_that_is_no_longer_promised_fails_unless_it_is_new_to_the_spec(files):
    del files.build["answers"]["device_unload"]
    assert "locks/lock" in files.run()[2]
    files.build["callbacks"].remove("device_unload")
    assert files.run() == (0, [], [])


@pytest.mark.parametrize(
    ("key", "name"), [("suite", "dispatch/static-chunked"), ("requirements", "worksharing.chunks")]
)
def test_what_a_newer_release_adds_is_listed_as_not_yet_gated(files, key, name):
    files.forget("clang/static-chunks")
    del files.build["scenarios"]["dispatch/static-chunked"]
    assert files.run()[0] == 1
    files.build[key].remove(name)
    assert files.run() == (0, [], [])
    assert files.report["not_yet_gated"] == ["dispatch/static-chunked"]


@pytest.mark.parametrize(("locked", "words"), [("1", "1"), (["1"], "1"), (["2", "7"], None)])
def test_a_changed_choice_fails_with_its_step_and_both_answers(files, locked, words):
    files.build["scenarios"]["inquiry/hints"]["choices"].setdefault(IMPLEMENTATION, {})[5] = locked
    status = files.run()[0]
    line = f"critical[5]: {IMPLEMENTATION} was {words}, and is now 2 (a choice of the runtime)"
    said = [each for result in files.report["results"] for each in result["new"]]
    assert (status, said) == ((1, [line]) if words else (0, []))


def test_a_changed_choice_names_each_answer_that_the_lock_allowed(files):
    record = files.build["scenarios"]["inquiry/hints"]
    record["choices"].setdefault(IMPLEMENTATION, {})[5] = ["6", "7"]
    del record["digest"]
    assert files.run()[0] == 1
    [said] = [each for result in files.report["results"] for each in result["new"]]
    assert f"{IMPLEMENTATION} was 6 or 7, and is now 2" in said


def test_a_fix_may_change_the_choices_of_its_scenario(files):
    files.build["scenarios"]["inquiry/hints"]["choices"].setdefault(IMPLEMENTATION, {})[5] = "1"
    files.rows("inquiry/hints").append({"requirement": "locks.hint", "at": {5: 1}})
    assert files.run() == (0, [], [])


def test_a_choice_that_changes_with_a_fix_may_change_in_other_scenarios_too(files):
    files.build["usual"]["index in implicit_task(ompt_task_initial) end"] = "0"
    assert files.run()[2] == ["inquiry/hints", "inquiry/parallel", "inquiry/taskloop"]
    files.rows("inquiry/hints").append({"requirement": "locks.hint", "at": {5: 1}})
    assert files.run() == (0, [], [])


@pytest.mark.parametrize(
    ("row", "status"),
    [
        ({"argument": "impl"}, 0),
        ({"argument": "hint"}, 1),
        ({"argument": "impl", "sometimes": True}, 1),
        ({"argument": "impl", "sometimes": True, "kind": "ompt_mutex_critical", "found": "1"}, 0),
        ({"argument": "impl", "sometimes": True, "kind": "ompt_mutex_critical", "found": "6"}, 1),
        ({"argument": "impl", "sometimes": True, "kind": "ompt_mutex_lock", "found": "1"}, 1),
    ],
)
def test_a_choice_may_change_with_a_finding_about_its_argument_elsewhere(files, row, status):
    files.build["scenarios"]["inquiry/hints"]["choices"].setdefault(IMPLEMENTATION, {})[5] = "1"
    files.rows("locks/lock").append({"requirement": "locks.hint", "at": {5: 1}, **row})
    assert files.run(select=("inquiry/hints", "locks/lock"))[0] == status


def with_a_cause_that_has_gone(files, **row):
    files.known["causes"].append({"signatures": [{"requirement": "locks.hint"}]})
    files.rows("locks/lock").append({"requirement": "locks.hint", "at": {5: 1}, **row})
    files.build["scenarios"]["inquiry/hints"]["choices"].setdefault(IMPLEMENTATION, {})[5] = "1"
    [row] = files.rows("dispatch/static-chunked")
    row["at"] = {step: count - 1 for step, count in row["at"].items()}


def test_what_changes_beside_the_fix_of_an_error_is_said_and_passes_until_pruned(files, cli):
    with_a_cause_that_has_gone(files)
    assert files.run() == (0, [], [])
    said = cli(*conform(*SELECTED), "--prune-known", files.path).stdout
    assert "changed beside that fix" in said
    assert f"{IMPLEMENTATION} was 1, and is now 2" in said
    again = cli(*conform(*SELECTED), "--known", files.path, "--fail-on-stale")
    assert (again.returncode, "beside that fix" in again.stdout) == (0, False)


@pytest.mark.parametrize("mark", ["note", "sometimes"])
def test_a_note_or_a_race_that_has_gone_excuses_nothing_elsewhere(files, mark):
    with_a_cause_that_has_gone(files, **{mark: True})
    assert files.run()[2] == ["dispatch/static-chunked", "inquiry/hints"]


def test_a_fix_does_not_excuse_a_crash_elsewhere(files):
    with_a_cause_that_has_gone(files)
    assert files.run(select=(*SELECTED, "start/hard-pause"))[2] == ["start/hard-pause"]


@pytest.mark.parametrize("locked", ["7", ["1", "7"]])
def test_a_choice_may_return_from_an_answer_that_no_release_gives(files, locked):
    files.build["scenarios"]["inquiry/hints"]["choices"].setdefault(IMPLEMENTATION, {})[5] = locked
    assert files.run() == (0, [], [])


def test_the_released_answers_are_kept_under_the_questions_that_a_run_asks(files):
    released = builtin("profiles/released-choices.yaml")["answers"]
    assert {q for q, answer in files.build["usual"].items() if answer != "any"} <= released.keys()


def test_a_known_crash_may_die_of_another_signal(cli, clang, tmp_path):
    known, run = tmp_path / "known.yaml", conform("start/hard-pause")
    lock = tmp_path / "known.yaml.lock"
    assert cli(*run, "--write-known", known).returncode == 0
    assert "SIGABRT" in lock.read_text()
    lock.write_text(lock.read_text().replace("SIGABRT", "SIGBUS"))
    assert cli(*run, "--known", known).returncode == 0


def test_a_file_from_a_machine_with_one_core_serves_on_more(cli, clang, tmp_path):
    known, run = tmp_path / "known.yaml", conform("inquiry/teams")
    one = {min(os.sched_getaffinity(0))}
    command = [sys.executable, "-m", "ompt_lint", *run, "--write-known", known]
    subprocess.run(
        command, check=True, capture_output=True, preexec_fn=lambda: os.sched_setaffinity(0, one)
    )
    assert cli(*run, "--known", known).returncode == 0


def test_a_released_fix_passes_is_named_and_is_pruned(cli, clang, corpus, tmp_path):
    known, names = tmp_path / "known.yaml", ("locks/test-*", "dispatch/static-chunked")
    broken, fixed = ((*conform(*names), "--runtime", corpus(f"runtime-{n}")) for n in (16, 17))
    assert cli(*broken, "--write-known", known).returncode == 0
    known.write_text(known.read_text().replace("causes:\n", "causes:\n  # Ours to keep.\n"))
    done = cli(*fixed, "--known", known)
    assert (done.returncode, "listed as known: clang/test-lock (" in done.stdout) == (0, True)
    assert cli(*fixed, "--known", known, "--fail-on-stale").returncode == 1

    assert cli(*fixed, "--prune-known", known).returncode == 0
    assert ("test-lock" in known.read_text(), "# Ours to keep." in known.read_text()) == (
        False,
        True,
    )
    assert cli(*fixed, "--known", known, "--fail-on-stale").returncode == 0
    before = known.read_text()
    done = cli(*broken, "--prune-known", known, "--format", "json")
    new = [cause["id"] for cause in json.loads(done.stdout)["causes"] if cause["new"]]
    assert (done.returncode, new, known.read_text()) == (1, ["clang/test-lock"], before)


def test_an_update_changes_only_what_was_run_and_serves_both_compilers(cli, written, tmp_path):
    for each in written.parent.iterdir():
        shutil.copy(each, tmp_path)
    known, by_gcc = tmp_path / "known.yaml", (*conform("worksharing/single"), "--compiler", "gcc")
    reviewed = known.read_text().replace(
        "reason: A static", "# why\n    reason: Ticket 7. A static"
    )
    known.write_text(reviewed)
    assert cli(*by_gcc, "--write-known", known).returncode == 0
    assert cli(*conform("locks/lock"), "--write-known", known).returncode == 0
    assert set(reviewed.split()) < set(known.read_text().split())
    for run in (by_gcc, conform(*SELECTED)):
        assert cli(*run, "--known", known, "--fail-on-stale").returncode == 0


def test_a_run_that_was_not_judged_changes_no_file(cli, written, tmp_path):
    known = shutil.copy(written, tmp_path)
    gomp = subprocess.check_output(["gcc", "-print-file-name=libgomp.so"], text=True).strip()
    done = cli(
        *conform("locks/lock"), "--compiler", "gcc", "--runtime", gomp, "--write-known", known
    )
    assert (done.returncode, [each.name for each in tmp_path.iterdir()]) == (2, ["known.yaml"])
    assert (tmp_path / "known.yaml").read_text() == written.read_text()
