import re
import subprocess

import pytest

from ompt_lint.errors import InputError
from ompt_lint.spec.data import SPEC_DIR, builtin, read_validated
from ompt_lint.spec.interface import DOCUMENTS, OMPD_DOCUMENT, load_header_interface, load_interface
from ompt_lint.spec.runtimes import runtime_profiles
from ompt_lint.spec.versions import VERSIONS

SCHEMAS = dict.fromkeys((*DOCUMENTS, OMPD_DOCUMENT), "interface") | {
    "profiles/identity.yaml": "identity",
    "profiles/system-types.yaml": "system-types",
    "profiles/choices.yaml": "choices",
    "profiles/released-choices.yaml": "released-choices",
    "routines.yaml": "routines",
    "meanings.yaml": "meanings",
    "profiles/trees.yaml": "trees",
    "profiles/runtimes/llvm.yaml": "runtime",
}


@pytest.mark.parametrize(("name", "schema"), SCHEMAS.items())
def test_document_satisfies_its_schema(name, schema):
    assert read_validated(SPEC_DIR / name, schema)["version"] == 1


def test_a_view_has_only_its_versions_names():
    assert "ompt_callback_masked" not in load_interface("5.0").events
    assert load_interface("5.1").events["ompt_callback_masked"].id == 21
    assert "ompt_dispatch_chunk_t" not in load_interface("5.1").records
    assert load_interface("5.2").enums["ompt_work_t"].values["ompt_work_loop_static"] == 10
    assert "ompt_sync_region_barrier" not in load_interface("6.0").enumerators
    assert load_interface(None).enumerators["ompt_sync_region_barrier"].removed == "6.0"


def test_6_0_removes_all_that_earlier_versions_deprecated():
    items = load_interface(None).names.values()
    deprecated = [item for item in items if item.deprecated and item.deprecated < "6.0"]
    assert "ompt_callback_master" in {item.name for item in deprecated}
    assert [item.name for item in deprecated if item.removed != "6.0"] == []


def test_an_unknown_version_is_refused():
    with pytest.raises(InputError, match="no OpenMP version"):
        load_interface("4.5")


def test_every_name_has_a_section_and_every_cross_reference_resolves():
    interface = load_interface(None)
    for item in interface.names.values():
        assert item.section[:3] in VERSIONS, item.name
        assert item.use is None or item.use in interface.names, item.name
    for item in interface.enumerators.values():
        assert item.refines is None or interface.enumerators[item.refines].enum == item.enum
    for signature in interface.signatures.values():
        types = {param.name: param.type for param in signature.params}
        for name, values in (pair for p in signature.params for pair in p.null_when.items()):
            assert set(values) <= interface.enums[types[name]].values.keys()


def test_routines_name_real_events_parameters_and_values():
    interface, routines = load_interface(None), builtin("routines.yaml")
    contracts = [
        pair for routine in routines["routines"].values() for pair in routine["emits"].items()
    ]
    contracts += [(event, entry["arguments"]) for event, entry in routines["events"].items()]
    for event, arguments in contracts:
        params = interface.events[event].signature.params
        enums = {param.name: interface.enums.get(param.holds or param.type) for param in params}
        for name, values in arguments.items():
            assert all(v in enums[name].values if enums[name] else v.isdigit() for v in values)
    for profile in runtime_profiles():
        assert set(profile.entry_points.values()) <= routines["routines"].keys()


def strings_in(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return {text for each in value for text in strings_in(each)}
    return {value} if isinstance(value, str) else set()


def test_meanings_and_profiles_name_only_what_the_interface_has():
    interface, meanings = load_interface(None), builtin("meanings.yaml")
    [profile] = runtime_profiles()
    texts = strings_in([meanings, builtin("routines.yaml"), list(profile.kinds.values())])
    assert {text for text in texts if re.fullmatch(r"ompt_\w+", text)} <= interface.names.keys()
    params = {param.name for event in interface.events.values() for param in event.signature.params}
    named = [role.get("parameters") for role in meanings["roles"].values()]
    assert strings_in([named, meanings["of_different_tasks"]]) <= params
    assert profile.roles.keys() <= meanings["roles"].keys()
    for step in strings_in([order["steps"] for order in meanings["orders"]]) - profile.deeds.keys():
        assert f"ompt_callback_{re.sub(' (begin|end)$', '', step)}" in interface.events


def test_a_c_compiler_agrees_with_every_offset_and_size(tmp_path):
    interface = load_header_interface()
    lines = ["#include <stddef.h>", "#include <stdint.h>"]
    lines += [f"typedef {item.type} {name};" for name, item in interface.scalars.items()]
    lines += [f"typedef enum {{ {name}_value }} {name};" for name in interface.enums]
    lines += [f"typedef void (*{name})(void);" for name in interface.signatures]
    for name, record in interface.records.items():
        members = " ".join(f"{member.type} {member.name};" for member in record.members)
        lines.append(f"typedef {'union' if record.union else 'struct'} {{ {members} }} {name};")
        lines.append(f'_Static_assert(sizeof({name}) == {record.size}, "{name}");')
        lines += [
            f'_Static_assert(offsetof({name}, {member.name}) == {member.offset}, "{member.name}");'
            for member in record.members
        ]
    (tmp_path / "layout.c").write_text("\n".join(lines))
    done = subprocess.run(["cc", "-fsyntax-only", "layout.c"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_ompd_is_only_in_the_headers_view():
    assert not [name for name in load_interface(None).names if name.startswith("ompd_")]
    assert load_header_interface().records["ompd_callbacks_t"].members[7].name == "read_string"


def test_no_name_of_a_draft_is_in_the_standard():
    names, telling = load_interface(None).names.keys(), builtin("profiles/identity.yaml")
    assert names.isdisjoint(telling["only_in_drafts"])
    assert names >= set(telling["only_in_the_standard"])
