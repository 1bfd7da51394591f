"""Decides, for each file, which rules run and with which flags."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ompt_lint.engine.catalog import Catalog, load_catalog
from ompt_lint.engine.config import Config, Settings, nearest_config, read_config
from ompt_lint.engine.judge import Selection
from ompt_lint.errors import InputError
from ompt_lint.findings.rules import Rule, builtin_rules, matching
from ompt_lint.source.bounds import LEADS_OUTSIDE, real_path
from ompt_lint.source.trees import is_planted_link, refuse_planted_link
from ompt_lint.source.workspace import Flags

if TYPE_CHECKING:
    from ompt_lint.engine.compile_commands import CompileCommands

# These rules are about how a patch is written. Over a whole tree they would bury the defects.
FOR_CHANGED_LINES = "review"


class Policy(NamedTuple):
    """What one configuration file and the caller's settings amount to."""

    rules: tuple[Rule, ...]
    known_ids: frozenset[str]
    version: str | None
    extensions: tuple[Path, ...]
    digest: str


@dataclass(frozen=True, eq=False)
class Task:
    path: Path
    policy: Policy = field(repr=False)
    flags: Flags
    skipped: tuple[str, ...]
    selection: Selection = field(repr=False)

    @cached_property
    def cache_key(self) -> str:
        return f"{self!r}{self.policy.digest}"


class Planner:
    """`granted` collects the folders that the tasks so far may read, besides the checked trees."""

    def __init__(self, settings: Settings, has_diff: bool = False) -> None:
        self._settings = settings
        self._has_diff = has_diff
        for path in filter(None, (settings.config, settings.baseline)):
            refuse_planted_link(path)
        self.granted = {real_path(folder) for folder in settings.include_dirs}
        self._given = read_config(settings.config.resolve()) if settings.config else None
        self._configs: dict[Path, Config] = {}
        self._policies: dict[Path | None, Policy] = {}
        self._selections: dict[tuple[Path | None, tuple[str, ...]], Selection] = {}
        self._databases: dict[Path, tuple[CompileCommands, bool]] = {}

    def config(self, folder: Path) -> Config:
        return self._given or nearest_config(folder, self._configs)

    def config_at(self, place: Path) -> Config:
        """For a file or folder as the user names it."""
        return self.config((place if place.is_dir() else place.parent).resolve())

    def catalog(self, config: Config) -> Catalog:
        return load_catalog(self._rule_folders(config), config.bounds)

    def baseline(self, config: Config) -> Path | None:
        return self._settings.baseline or next(iter(config.own_paths("baseline")), None)

    def _rule_folders(self, config: Config) -> tuple[Path, ...]:
        named = self._settings.rule_dirs
        is_named = {real_path(path) for path in config.paths("rules")} <= {*map(real_path, named)}
        return (*(() if is_named else config.own_paths("rules")), *named)

    def policy(self, config: Config) -> Policy:
        if config.path not in self._policies:
            self._policies[config.path] = self._policy(config)
        return self._policies[config.path]

    def task(self, path: Path, is_changed: bool = True) -> Task | None:
        """None for a file that the configuration excludes."""
        config = self.config(path.parent)
        if config.matches(path, config.values.get("exclude", ())):
            return None
        ignores = config.values.get("per-file-ignores", {})
        names = [name for glob in ignores if config.matches(path, [glob]) for name in ignores[glob]]
        names += [] if is_changed else [FOR_CHANGED_LINES]
        skipped = tuple(sorted(self._configured_ids(config, names)))
        policy = self.policy(config)
        if (key := (config.path, skipped)) not in self._selections:
            rules = (rule for rule in policy.rules if rule.id not in skipped)
            self._selections[key] = Selection(rules, policy.version, policy.known_ids)
        return Task(path, policy, self._flags(config, path), skipped, self._selections[key])

    def _policy(self, config: Config) -> Policy:
        settings, catalog, values = self._settings, self.catalog(config), config.values
        chosen = matching(catalog.rules, settings.select) or self._configured_ids(
            config, values.get("select", ())
        )
        if chosen and all(catalog.rules[name].check.startswith("trace/") for name in chosen):
            raise InputError("the selected rules judge traces; give them to 'ompt-lint trace'")
        if chosen and all(catalog.rules[name].family == "exercise" for name in chosen):
            raise InputError("the selected rules judge built tools; use 'ompt-lint exercise'")
        chosen = chosen or {
            rule.id
            for rule in catalog.rules.values()
            if self._has_diff or rule.family != FOR_CHANGED_LINES
        }
        chosen -= self._configured_ids(config, values.get("ignore", ())) - set(settings.select)
        chosen -= matching(catalog.rules, settings.ignore)
        for names in values.get("per-file-ignores", {}).values():
            self._configured_ids(config, names)
        severities = {
            rule_id: values["severity"][name]
            for name in sorted(values.get("severity", ()), key=len)  # An id overrides its family.
            for rule_id in self._configured_ids(config, [name])
        }
        rules = tuple(
            replace(rule, severity=severities[rule.id]) if rule.id in severities else rule
            for rule in catalog.rules.values()
            if rule.id in chosen
        )
        version = settings.version or values.get("spec")
        texts = [path.read_bytes() for path in catalog.extensions]
        # The cache is already tied to the text of our own rules.
        known = [(r.id, r.severity) if r.id in builtin_rules() else r for r in rules]
        digest = blake2b(repr((known, sorted(catalog.rules), version, texts)).encode()).hexdigest()
        return Policy(rules, frozenset(catalog.rules), version, catalog.extensions, digest)

    def _configured_ids(self, config: Config, names: Iterable[str]) -> set[str]:
        ids: set[str] = set()
        for name in names:
            try:
                ids |= matching(self.catalog(config).rules, [name])
            except InputError as error:
                if error.path:
                    raise
                raise config.error(error.cause, name) from error
        return ids

    def _flags(self, config: Config, path: Path) -> Flags:
        settings, built = self._settings, Flags()
        if build := settings.build or next(iter(config.paths("build")), None):
            if build not in self._databases:
                self._databases[build] = self._database(build, config)
            database, is_trusted = self._databases[build]
            built = database.flags_for(path)
            self.granted.update(
                filter(lambda each: is_trusted or config.may_name(each), built.include_dirs)
            )
        configured = [real_path(folder) for folder in config.paths("include-dirs")]
        self.granted.update(filter(config.may_name, configured))
        given = (real_path(folder) for folder in settings.include_dirs)
        defines = (*built.defines, *config.values.get("defines", ()), *settings.defines)
        return Flags((*given, *configured, *built.include_dirs), defines, built.standard)

    def _database(self, build: Path, config: Config) -> tuple[CompileCommands, bool]:
        """And whether it is trusted. A checkout cannot have written one that lies outside it."""
        from ompt_lint.engine.compile_commands import NAME, CompileCommands, database_in

        path, is_named = database_in(build), self._settings.build is not None
        is_outside = is_planted_link(path) if is_named else not config.may_name(path)
        if is_outside and real_path(path).name != NAME:
            if is_named:
                raise InputError(LEADS_OUTSIDE, path)
            raise config.error(f"build: {path} leads out of the tree, to no {NAME}", "build")
        bounds = None if is_named or is_outside else config.bounds
        return CompileCommands(path, bounds), bounds is None


def settings_files(settings: Settings, place: Path, with_baseline: bool = True) -> list[Path]:
    """The user's files, other than sources, that a run at `place` reads."""
    from ompt_lint.engine.compile_commands import database_in

    planner = Planner(settings)
    config = planner.config_at(place)
    catalog = planner.catalog(config)
    builds = filter(None, [settings.build, *config.paths("build")])
    files = [
        config.path,
        *catalog.extensions,
        *(rule.origin for rule in catalog.rules.values()),
        *map(database_in, builds),
        *((settings.baseline, *config.paths("baseline")) if with_baseline else ()),
    ]
    return [path for path in files if path]
