import json

import pytest

from ompt_lint.engine.catalog import validate_check
from ompt_lint.engine.check import Settings, check_paths
from ompt_lint.findings.rules import builtin_rules
from tests.samples import places

RULE = """\
version: 1
id: acme/no-printf
severity: warning
summary: printf in a tool
check: text/forbidden-names
with: {names: [printf], replacement: acme_log}
message: "{found} takes a lock {found.__class__}"
why: Callbacks run inside the runtime.
reference: The Acme style guide
fails:
  - {code: "printf(a);", fixed: "acme_log(a);"}
passes:
  - {code: "/* printf */"}
"""
EXTENSION = """\
version: 1
enums:
  ompt_severity_t:
    values: {ompt_acme_remark: 100}
events:
  ompt_callback_acme_idle: {id: 1000, signature: ompt_callback_acme_idle_t}
signatures:
  ompt_callback_acme_idle_t:
    returns: void
    params: [{name: cycles, type: uint64_t}]
"""
PROFILE = """\
version: 1
runtime: acme
signs: 'acme_tool\\.'
callbacks: [acme_tool.EVENT]
entry_points: {acme_try_lock: omp_test_lock}
"""


def test_a_users_rule_is_listed_explained_tested_and_run(tree, cli):
    folder = tree({"lint/a.yaml": RULE, "ompt-lint.toml": 'rules = ["lint"]', "a.c": "printf(a);"})
    assert "acme/no-printf" in cli("rules", cwd=folder).stdout
    assert "Callbacks run inside" in cli("explain", "acme/no-printf", cwd=folder).stdout
    done = cli("rules", "--test", "--select", "acme", cwd=folder)
    assert (done.returncode, done.stdout) == (0, "2 examples of 1 rule: 0 failed\n")
    [finding] = json.loads(cli("check", "--format", "json", cwd=folder).stdout)["findings"]
    assert finding["message"] == "printf takes a lock {found.__class__}"
    assert cli("check", "--select", "emit", "acme", cwd=folder).returncode == 1
    tree({"lint/a.yaml": RULE.replace("[printf]", "[puts]")})
    assert cli("check", cwd=folder).returncode == 0
    done = cli("rules", "--test", "--select", "acme", cwd=folder)
    assert (done.returncode, "'fails' example 1 was not reported" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.yaml",
            RULE.replace("-names", "-name"),
            "a.yaml:5: no check 'text/forbidden-name'; did you",
        ),
        ("a.yaml", RULE.replace("text/forbidden-names", "os/system"), "a.yaml:5: no check"),
        ("a.yaml", RULE.replace("{names:", "{name:"), "a.yaml:6: with: unknown key 'name'"),
        ("a.yaml", RULE.replace("names: [printf], ", ""), "'names' is a required property"),
        (
            "a.yaml",
            RULE.replace("-names", "-pattern").replace("names: [printf]", "pattern: '('"),
            "regex",
        ),
        (
            "a.yaml",
            RULE.replace("acme/no-printf", "emit/wrong-kind"),
            "a.yaml:2: emit/wrong-kind is already",
        ),
        (
            "a.yaml",
            RULE.replace('{code: "/*', '{path: ../a.c, code: "/*'),
            "a.yaml:13: passes.0.path",
        ),
        (
            "spec/a.yaml",
            EXTENSION.replace("ompt_acme_remark", "ompt_fatal"),
            "an extension can only add",
        ),
        ("spec/a.yaml", EXTENSION.replace("uint64_t", "ompt_di_t"), "undeclared type 'ompt_di_t'"),
        (
            "spec/runtimes/a.yaml",
            PROFILE.replace("test_lock", "test_lokc"),
            "did you mean 'omp_test_lock'",
        ),
        ("a.txt", "", "holds no YAML file"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_rule_or_extension_is_refused(tree, cli, name, content, cause):
    done = cli("rules", "--rules", tree({name: content}))
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_vendors_extension_is_held_to_like_the_specification(tree):
    folder = tree(
        {
            "lint/spec/acme.yaml": EXTENSION,
            "omp-tools.h": "typedef enum { ompt_warning = 1, ompt_fatal, ompt_acme_remark }"
            " ompt_severity_t;",
            "tool.c": "void idle(int cycles) {}\n"
            "int f() { return ompt_set_callback(ompt_callback_acme_idle, (ompt_callback_t)idle); }",
        }
    )
    assert places(check_paths([folder])) == [
        ("header/extra-enumerator", 1),
        ("tool/callback-not-judged", 2),
    ]
    found = places(check_paths([folder], Settings(rule_dirs=(folder / "lint",))))
    assert found == [("header/wrong-value", 1), ("tool/callback-signature", 1)]


def test_another_runtime_needs_only_a_profile(tree):
    source = (
        "int acme_try_lock() {\n  acme_tool.ompt_callback_mutex_acquired(ompt_mutex_lock, 0, 0);\n}"
    )
    folder = tree({"lint/spec/runtimes/acme.yaml": PROFILE, "lock.c": source})
    found = places(check_paths([folder], Settings(rule_dirs=(folder / "lint",))))
    assert found == [("emit/missing-guard", 2), ("emit/wrong-kind", 2)]


def test_our_own_rules_pass_the_validation_that_users_get():
    rules = [
        rule
        for rule in builtin_rules().values()
        if rule.family not in ("trace", "exercise", "suppression")
    ]
    assert [validate_check(rule, rule.origin) for rule in rules] == [None] * len(rules)


def test_a_runtime_with_a_profile_is_not_told_that_it_has_none(tree):
    loader = (
        'void *find() { return dlsym(dlopen(getenv("OMP_TOOL_LIBRARIES")), "ompt_start_tool"); }'
    )
    site = "void f() { if (acme_tool.ompt_callback_flush) acme_tool.ompt_callback_flush(0, 0); }"
    folder = tree({"lint/spec/runtimes/acme.yaml": PROFILE, "load.c": loader, "flush.c": site})
    assert places(check_paths([folder])) == [("emit/runtime-not-judged", 1)]
    assert places(check_paths([folder], Settings(rule_dirs=(folder / "lint",)))) == []
