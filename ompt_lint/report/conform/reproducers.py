"""`conform --reproducers`: a folder for each requirement that a scenario breaks."""

from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.reproducer.folder import folder_files, slug, write_folder
from ompt_lint.model.judge import first_of_each_requirement
from ompt_lint.report.conform.tables import labels


def check_reproducer_folder(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("is not an empty folder; name another for the reproducers", folder)


def write_reproducers(conformance: Conformance, folder: Path) -> int:
    """Returns how many. With several runtimes, each name ends in the runtime's."""
    names, count = labels(conformance.runtimes), 0
    folder.mkdir(parents=True, exist_ok=True)
    for result in conformance.results:
        # A reproducer counts the requirement's other failures too.
        for failure in first_of_each_requirement(result.failures):
            runtime = [names[result.runtime]] * (len(names) > 1)
            name = first = slug(result.scenario.name, failure.requirement, *runtime)
            count += 1
            if (folder / name).exists():
                name = f"{first}-{count}"
            outcome = f"{result.runtime.name}: fails in scenario {result.scenario.name}"
            title = f"`{failure.requirement}` is broken in a {failure.step.kind} step"
            write_folder(folder / name, folder_files(result, failure, name, title, [outcome]))
    return count
