"""One lit test, or a header of expectations, within its suite."""

import re
from functools import cached_property
from pathlib import Path

from ompt_lint.checks.registry import Context, Subject
from ompt_lint.source.c.preprocess.includes import Closure, c_files_beside, closure_of
from ompt_lint.source.file import SourceFile
from ompt_lint.source.lit import Directive, LitTest, lit_test_of
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.runtimes import runtime_profiles

_CONFIGS = ("lit.cfg", "lit.cfg.py")
_LOCAL_CONFIGS = ("lit.local.cfg", "lit.local.cfg.py")
_ADDED_FEATURE = re.compile(r"""available_features\.add\(\s*["']([^"']+)["']\s*\)""")


class LitContext(Context):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.path = subject.file.path
        self.suite = next(p.lit for p in runtime_profiles(subject.extensions) if p.lit)
        self.test = self.workspace.memo(lit_test_of, self.path)
        self.is_runnable = bool(self.test.named("RUN"))
        subject.judged.update(lit_tests=int(self.is_runnable))

    @cached_property
    def configs(self) -> list[SourceFile]:
        return self.workspace.memo(_configs, self.path.parent)

    @cached_property
    def features(self) -> set[str]:
        if not self.configs:
            return set(self.suite.usual_features)
        return self.workspace.memo(_added_features, self.path.parent)

    @cached_property
    def included_names(self) -> set[str]:
        missing = (include.name.rpartition("/")[2] for include in self.closure.missing)
        return {*missing, *(path.name for path in self.closure.paths[1:])}

    @cached_property
    def closure(self) -> Closure:
        return closure_of(self.workspace, self.path, self.flags.include_dirs)

    @cached_property
    def runners(self) -> list[LitTest]:
        """The tests that run this file: itself, or those beside it that name it."""
        if self.is_runnable:
            return [self.test]
        naming = c_files_beside(self.workspace, self.path, self.path.name)
        tests = (self.workspace.memo(lit_test_of, file.path) for file in naming)
        return [test for test in tests if test.named("RUN")]

    @cached_property
    def prefixes(self) -> set[str]:
        return {
            prefix
            for runner in self.runners
            for prefix in runner.prefixes_read_from(self.path.name, runner is self.test)
        }

    @cached_property
    def expectations(self) -> list[Directive]:
        """The lines that FileCheck reads."""
        prefixes = self.prefixes or {"CHECK"}
        return [d for d in self.test.directives if d.colon == ":" and d.prefix in prefixes]


def _configs(workspace: Workspace, folder: Path) -> list[SourceFile]:
    """The suite's lit.cfg and the local ones below it; nothing outside a suite."""
    top = workspace.above(folder / _CONFIGS[0], *_CONFIGS)
    if not top:
        return []
    folders = [each for each in (folder, *folder.parents) if each.is_relative_to(top.parent)]
    paths = [top, *(each / name for each in folders for name in _LOCAL_CONFIGS)]
    return [file for path in paths if (file := workspace.find(path))]


def _added_features(workspace: Workspace, folder: Path) -> set[str]:
    configs = workspace.memo(_configs, folder)
    return {name for config in configs for name in _ADDED_FEATURE.findall(config.text)}
