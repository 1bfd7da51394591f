"""spec/sequences/ is valid, names only what the interface declares, and covers every callback."""

from ompt_lint.findings.rules import builtin_rules
from ompt_lint.model.patterns import pattern_table
from ompt_lint.model.steps import definitions, option_schemas
from ompt_lint.spec.data import SPEC_DIR
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import callback_signatures, event_fields
from ompt_lint.trace.requirements import callbacks_of, requirements, sequence_documents
from ompt_lint.trace.state.tracker import TRACKED_KEYS

FILES = sorted(path.name for path in (SPEC_DIR / "sequences").glob("*.yaml"))
NOT_ARGUMENTS = {"event", "discards"}


def nodes(value):
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from nodes(item)


def selectors(root):
    return [
        n for n in nodes(root) if isinstance(n, dict) and isinstance(n.get("event"), str | list)
    ]


def test_ids_are_unique_and_named_after_their_area():
    ids = [entry["id"] for document in sequence_documents() for entry in document["requirements"]]
    assert len(ids) == len(set(ids))
    assert {name.partition(".")[0] for name in ids} == {"run", *(f[:-5] for f in FILES)}


def test_every_enumerator_and_argument_is_declared():
    documents = list(sequence_documents())
    words = {n for n in nodes(documents) if isinstance(n, str) and n.startswith("ompt_")}
    declared = {
        *load_interface(None).enumerators,
        *load_interface(None).entry_points,
        "ompt_state_t",
        "ompt_start_tool",
    }
    assert {w for w in words if " " not in w} <= declared
    for selector in selectors(documents):
        for name in callbacks_of([selector]):
            assert set(selector) - NOT_ARGUMENTS <= set(event_fields()[name]), selector


def test_every_value_that_a_requirement_reads_is_in_its_events():
    """A monitor skips a check whose argument the event lacks, so a slip would switch it off."""
    added = {"thread", *TRACKED_KEYS}
    for each in (each for each in requirements().values() if each.monitor):
        selected = callbacks_of(list(selectors([each.settings]))) or event_fields()
        fields = {field for name in selected for field in event_fields()[name]}
        for node in (n for n in nodes([each.settings]) if isinstance(n, dict)):
            single = (node.get(key) for key in ("argument", "equals", "or_equals", "below"))
            read = {*filter(None, single), *node.get("agree", ()), *node.get("key", ())}
            assert read <= fields | added, each.id


def test_every_construct_has_a_pattern():
    assert {kind for kind, each in definitions().items() if each.writable} <= set(pattern_table())


def test_every_reference_leads_somewhere():
    for node in (n for n in nodes(list(sequence_documents())) if isinstance(n, dict)):
        for name in [node.get("by"), *node.get("inside", ()), *node.get("outside", ())]:
            assert name is None or name in requirements()
        assert node.get("use", "lock") in pattern_table()
        assert f"trace/{node.get('rule', 'crash')}" in builtin_rules()


def test_every_callback_has_a_requirement():
    judged = [r.settings for r in requirements().values()]
    judged += [pattern["sequence"] for pattern in pattern_table().values()]
    assert callbacks_of(selectors(judged)) >= set(callback_signatures())


def test_every_kind_of_step_has_a_pattern():
    assert set(option_schemas()) <= set(pattern_table())
