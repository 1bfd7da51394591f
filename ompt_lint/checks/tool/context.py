"""What the tool checks share about one file: above all, which functions are callbacks."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import is_header
from ompt_lint.source.c.ctype import canonical
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.tool.links import Link, exported_links, files_naming, links_of
from ompt_lint.source.tool.program import Program
from ompt_lint.source.tool.registrations import LIFECYCLE, registry_of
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


class ToolContext:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.interface = load_interface(None, subject.extensions)
        self.program = subject.workspace.memo(Program, subject.file.path, subject.flags)
        self.registry = subject.workspace.memo(registry_of, subject.file.path, subject.flags)
        self.definitions = self.program.definitions
        subject.report_stray_braces(variant.stray_brace for variant in self.program.variants)

    def signature_of(self, role: str) -> Signature | None:
        event = self.interface.events.get(role)
        return event.signature if event else self.interface.signatures.get(LIFECYCLE.get(role, ""))

    def defined(self, name: str) -> list[Flow]:
        return [flow for flow in self.definitions if flow.name == name]

    @cached_property
    def links(self) -> list[Link]:
        return self.subject.workspace.memo(links_of, self.subject.file.path, self.subject.flags)

    @cached_property
    def callbacks(self) -> list[Callback]:
        here = [
            (link.registration.role, target.flow)
            for link in self.links
            for target in link.targets
            if target.program.file.path == self.subject.file.path
            and target.flow.function.body is not None
        ]
        return [
            Callback(flow, role, signature)
            for role, flow in dict.fromkeys([*here, *self.registered_elsewhere])
            if (signature := self.signature_of(role))
        ]

    @cached_property
    def registered_elsewhere(self) -> list[tuple[str, Flow]]:
        """Our functions that another file of the project registers, each with its role."""
        workspace, path, flags = self.subject.workspace, self.subject.file.path, self.subject.flags
        linked = {target.flow for link in self.links for target in link.targets}
        if not any(self._may_be_callback(flow) for flow in self.definitions if flow not in linked):
            return []
        words = ("ompt_callback_", "ompt_start_tool_result_t")
        others = (other for ring in files_naming(workspace, path, *words) for other in ring)
        found = {
            (role, offset): None
            for other in others
            if self.subject.identity_of(other).is_tool
            for role, file, offset in workspace.memo(exported_links, other, flags, keep=True)
            if file == path
        }
        return [
            (role, flow)
            for role, offset in found
            for flow in self.definitions
            if flow.function.name.offset == offset
        ]

    def _may_be_callback(self, flow: Flow) -> bool:
        """Spares most files the search of their project."""
        function = flow.function
        types = [spelling(param.type) for param in function.params]
        is_generic = not set(function.class_params).isdisjoint(" ".join(types).split())
        if flow.name in function.owners:  # A constructor.
            return False
        if not is_generic and "ompt_" not in "".join(types):
            return flow.name not in self._called and self._has_plain_signature(types)
        is_static = "static" in spelling(function.prefix)
        if is_static or function.is_member or is_header(self.subject.file.path):
            return flow.name not in self._called
        return flow.name != "ompt_start_tool"

    def _has_plain_signature(self, types: list[str]) -> bool:
        """Some events pass no type of OMPT's own."""
        ours = [canonical(text, self.interface, {}) for text in types]
        return any(
            ours == [canonical(param.type, self.interface, {}) for param in params]
            for params in (event.signature.params for event in self.interface.events.values())
            if len(params) == len(ours)
        )

    @cached_property
    def _called(self) -> set[str]:
        bodies = (flow.function.body or () for flow in self.definitions)
        return {one.text for body in bodies for one, after in pairwise(body) if after.text == "("}
