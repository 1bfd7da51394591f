"""An omp-tools.h with the names of every version, for compilers that bring none."""

from collections.abc import Iterator

from ompt_lint.spec.interface import load_interface


def interface_header() -> Iterator[str]:
    interface = load_interface(None)
    yield "#include <stddef.h>\n#include <stdint.h>"
    yield from (f"#define {each.name} {each.value}" for each in interface.constants.values())
    yield from (f"typedef {each.type} {each.name};" for each in interface.scalars.values())
    for name, enum in interface.enums.items():
        values = ", ".join(f"{key} = {value}" for key, value in enum.values.items())
        yield f"typedef enum {{ {values} }} {name};"
    tags = {name: "union" if each.union else "struct" for name, each in interface.records.items()}
    yield from (f"typedef {tag} {name} {name};" for name, tag in tags.items())
    for name, signature in interface.signatures.items():
        params = ", ".join(f"{param.type} {param.name}" for param in signature.params) or "void"
        yield f"typedef {signature.returns} (*{name})({params});"
    for name, record in interface.records.items():
        members = " ".join(f"{member.type} {member.name};" for member in record.members)
        yield f"{tags[name]} {name} {{ {members} }};"
