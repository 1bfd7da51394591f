"""What the tool checks share about one file: above all, which functions are callbacks."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain, pairwise
from pathlib import Path

from msgspec import Struct

from ompt_lint.checks.registry import Context, Subject
from ompt_lint.languages import is_header
from ompt_lint.source.c.ctype import CType, canonical
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import Condition, Formula, spelling
from ompt_lint.source.c.preprocess.includes import closure_of
from ompt_lint.source.identity import draft_names
from ompt_lint.source.project import files_naming
from ompt_lint.source.tool.links import Link, Summary, links_of, summary_of
from ompt_lint.source.tool.lookups import Lookup, lookups
from ompt_lint.source.tool.program import Program, Project
from ompt_lint.source.tool.reach import Reach, reached_from
from ompt_lint.source.tool.registrations import LIFECYCLE, registry_of
from ompt_lint.spec.declarations import Param, Signature
from ompt_lint.spec.interface import load_interface


class Callback(Struct, frozen=True):
    """A function defined in this file, in one of the roles that it is registered for."""

    flow: Flow
    role: str
    signature: Signature
    condition: Condition

    @property
    def params(self) -> dict[str, Param]:
        """The specification's parameters by the function's names; none if the counts differ."""
        names, params = self.flow.params, self.signature.params
        return dict(zip(names, params, strict=True)) if len(names) == len(params) else {}


@cache
def _event_types(extensions: tuple[Path, ...]) -> list[list[CType | None]]:
    interface = load_interface(None, extensions)
    lists = (event.signature.params for event in interface.events.values())
    return [[canonical(param.type, interface, {}) for param in params] for params in lists]


class ToolContext(Context):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.program = subject.workspace.memo(Program, subject.file.path, subject.flags)
        self.project = Project(subject.workspace, subject.flags)
        self.registry = subject.workspace.memo(registry_of, subject.file.path, subject.flags)
        self.definitions = self.program.definitions
        self._reached: dict[str, dict[int, list[Reach]]] = {}
        subject.report_stray_braces(variant.stray_brace for variant in self.program.variants)

    def signature_of(self, role: str) -> Signature | None:
        event = self.interface.events.get(role)
        return event.signature if event else self.interface.signatures.get(LIFECYCLE.get(role, ""))

    def defined(self, name: str) -> list[Flow]:
        return self.program.by_name.get(name, [])

    @cached_property
    def links(self) -> list[Link]:
        return self.workspace.memo(links_of, self.file.path, self.flags)

    @cached_property
    def lookups(self) -> list[Lookup]:
        return [lookup for flow in self.definitions for lookup in lookups(flow)]

    @cached_property
    def callbacks(self) -> list[Callback]:
        conditions: dict[tuple[str, Flow], list[Condition]] = {}
        for role, flow, condition in (*self._registered_here(), *self.registered_elsewhere):
            conditions.setdefault((role, flow), []).append(condition)
        return [
            Callback(flow, role, signature, Formula("||", tuple(each)))
            for (role, flow), each in conditions.items()
            if (signature := self.signature_of(role))
        ]

    def _registered_here(self) -> Iterator[tuple[str, Flow, Condition]]:
        """Of namesakes, those that can be meant; and a function that a template stands in for."""
        for registration, targets in self.links:
            role = registration.role
            count = len(signature.params) if (signature := self.signature_of(role)) else None
            fitting = [target for target in targets if len(target.flow.params) == count]
            for target in fitting or (
                targets if len({(*t.flow.owners,) for t in targets}) < 2 else ()
            ):
                if target.program.file.path == self.file.path and target.has_body:
                    yield role, target.flow, target.condition
                for text in (
                    *target.reference.template_arguments,
                    *target.reference.owner_arguments,
                ):
                    named = self.defined(text.rpartition(" ")[2])
                    if len(named) == 1 and named[0].name not in named[0].owners:
                        yield role, named[0], target.condition

    def reached(self, place: str) -> dict[int, list[Reach]]:
        """How each function runs in a callback, by its name's offset.

        `place` is a role, or "callback" for any event.
        """
        if place in self._reached:
            return self._reached[place]
        reached = self._reached[place] = {}
        for callback in self.callbacks:
            if place in (callback.role, "callback" * (callback.role in self.interface.events)):
                start = Reach(callback.role, callback.condition)
                for flow, reach in reached_from(self.program, callback.flow, start):
                    reached.setdefault(flow.function.name.offset, []).append(reach)
        return reached

    @cached_property
    def registered_elsewhere(self) -> list[tuple[str, Flow, Condition]]:
        """Our functions that another file of the project registers, each with its role."""
        linked = {target.flow for link in self.links for target in link.targets}
        unlinked = (flow for flow in self.definitions if flow not in linked)
        candidates = list(filter(self._may_be_callback, unlinked))
        if not candidates:
            return []
        summaries = self.elsewhere(only_compiled_with=all(map(self._is_confined, candidates)))
        found = (
            (role, flow, condition)
            for role, _, path, offset, condition in summaries
            for flow in (self.definitions if path == self.file.path else ())
            if offset == flow.function.name.offset and self.program.can_build(condition, flow.head)
        )
        return list(dict.fromkeys(found))

    def elsewhere(self, only_compiled_with: bool = False) -> Iterator[Summary]:
        """The registrations of the project's other files, or of its headers and includers."""
        macros = (
            m.name for m in self.program.header_macros if "ompt_callback_t" in m.directive.text
        )
        words = ("ompt_callback_", "ompt_start_tool_result_t", *macros)
        for path in chain.from_iterable(files_naming(self.workspace, self.file.path, *words)):
            if only_compiled_with and not self._is_compiled_with(path):
                continue
            is_tool = self.identity_of(path).is_tool
            if is_tool and not draft_names(self.workspace, path, self.flags.include_dirs):
                yield from self.workspace.memo(summary_of, path, self.flags, keep=True)

    def _is_confined(self, flow: Flow) -> bool:
        """A static function whose address its own file does not hand out."""
        is_static = "static" in spelling(flow.function.prefix) and not flow.function.is_member
        is_named = any(token.text == flow.name for part in self.program.parts for token in part)
        return is_static and not is_named and not is_header(self.file.path)

    def _is_compiled_with(self, path: Path) -> bool:
        if path in self.program.closure.paths:
            return True
        theirs = closure_of(self.workspace, path, self.flags.include_dirs, searches_project=True)
        return self.file.path in theirs.paths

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
        if is_static or function.is_member or is_header(self.file.path):
            return flow.name not in self._called
        return flow.name != "ompt_start_tool"

    def _has_plain_signature(self, types: list[str]) -> bool:
        """Some events pass no type of OMPT's own."""
        ours = [canonical(text, self.interface, {}) for text in types]
        return ours in _event_types(self.extensions)

    @cached_property
    def _called(self) -> set[str]:
        bodies = (flow.function.body or () for flow in self.definitions)
        return {one.text for body in bodies for one, after in pairwise(body) if after.text == "("}
