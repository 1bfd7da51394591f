"""What the tool checks share about one file: above all, which functions are callbacks."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ompt_lint.checks.registry import Subject
from ompt_lint.errors import InputError
from ompt_lint.source.file import SourceFile
from ompt_lint.source.includes import c_files_beside
from ompt_lint.source.logic import spelling
from ompt_lint.source.tool.program import Program
from ompt_lint.source.tool.registrations import (
    LIFECYCLE,
    included_programs,
    registered_names,
    registry_of,
)
from ompt_lint.source.values import Flow
from ompt_lint.spec.declarations import Param, Signature
from ompt_lint.spec.interface import load_interface


@dataclass(frozen=True)
class Callback:
    """A function defined in this file, in one of the roles that it is registered for."""

    flow: Flow
    role: str
    signature: Signature

    @property
    def params(self) -> dict[str, Param]:
        """The specification's parameters by the function's names; none if the counts differ."""
        names, params = self.flow.params, self.signature.params
        return dict(zip(names, params, strict=True)) if len(names) == len(params) else {}


class Context:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.interface = load_interface(None, subject.extensions)
        self.program = subject.workspace.memo(Program, subject.file.path, subject.flags)
        self.registry = subject.workspace.memo(registry_of, subject.file.path, subject.flags)
        self.included = included_programs(subject.workspace, self.program, subject.flags)
        self.definitions = [f for f in self.program.functions if f.function.body is not None]
        subject.report_stray_braces(variant.stray_brace for variant in self.program.variants)

    def signature_of(self, role: str) -> Signature | None:
        event = self.interface.events.get(role)
        return event.signature if event else self.interface.signatures.get(LIFECYCLE.get(role, ""))

    def defined(self, name: str) -> list[Flow]:
        return [flow for flow in self.definitions if flow.name == name]

    @cached_property
    def typedefs(self) -> dict[str, str]:
        return {n: t for part in (*self.included, self.program) for n, t in part.typedefs.items()}

    @cached_property
    def callbacks(self) -> list[Callback]:
        here = [(item.role, item.name.text) for item in self.registry.registrations]
        lambdas = [
            Callback(Flow(item.lambda_function), item.role, signature)
            for item in self.registry.registrations
            if item.lambda_function and (signature := self.signature_of(item.role))
        ]
        return lambdas + [
            Callback(flow, role, signature)
            for role, name in dict.fromkeys([*here, *self.registered_elsewhere])
            if (signature := self.signature_of(role))
            for flow in self.defined(name)
        ]

    @cached_property
    def registered_elsewhere(self) -> list[tuple[str, str]]:
        """The role and name of our functions that a file beside this one registers."""
        here = {item.name.text for item in self.registry.registrations}
        is_header = self.subject.file.language == "header"
        shared = {
            flow.name
            for flow in self.definitions
            if flow.name not in here
            and (is_header or "static" not in spelling(flow.function.prefix))
            and any("ompt_" in spelling(param.type) for param in flow.function.params)
        }
        registrars = (f for f in (self.siblings if shared else ()) if "set_callback" in f.text)
        found = (pair for file in registrars for pair in self._names(file.path))
        return [(role, name) for role, name in dict.fromkeys(found) if name in shared]

    @cached_property
    def siblings(self) -> list[SourceFile]:
        return c_files_beside(self.subject.workspace, self.subject.file.path)

    def _names(self, path: Path) -> list[tuple[str, str]]:
        try:
            return self.subject.workspace.memo(
                registered_names, path, self.subject.flags, keep=True
            )
        except InputError:  # That file's own check names the cause.
            return []
