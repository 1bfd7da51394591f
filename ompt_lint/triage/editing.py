"""Changes the list of entries in a file of expectations, and keeps all that its user wrote."""

import io
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

if TYPE_CHECKING:
    from ompt_lint.triage.expectations import Entry

_LISTS = ("causes", "failures", "findings")


def edited(before: str | None, entries: Sequence["Entry"], version: int, heading: str) -> str:
    """`before` may be of an earlier format. An entry has the comments above it and inside it."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 400
    yaml.indent(mapping=2, sequence=4, offset=2)
    document = yaml.load(before) if before else CommentedMap()
    name = next((name for name in _LISTS if name in document), "causes")
    items = document.get(name) or []
    is_current = document.get("version") == version
    positions = [entry.position for entry in entries]
    has_same_entries = is_current and positions == list(range(len(items)))
    if before and has_same_entries and [entry.stored() for entry in entries] == list(items):
        return before
    comments = _Comments(document, items, (before or "").splitlines())
    listed = CommentedSeq()
    above: list[list[str]] = []
    for entry in entries:
        kept = items[entry.position] if is_current and entry.position is not None else None
        listed.append(_item(entry, kept))
        origins = [each.position for each in (entry, *entry.absorbed) if each.position is not None]
        above.append(
            [line for position in origins for line in comments.take(position, kept is None)]
        )
    # What heads the list may be about all of it, so it outlives the first entry.
    heading_of_list = comments.take(0, False) if items else []
    (above[0] if above else comments.closing)[:0] = heading_of_list
    for index, lines in enumerate(above):
        if lines:
            listed.yaml_set_comment_before_after_key(index, before="\n".join(lines), indent=2)
    result = CommentedMap(version=version, causes=listed)
    if opening := comments.opening if before else [heading]:
        result.yaml_set_start_comment("\n".join(opening))
    yaml.dump(result, stream := io.StringIO())
    return stream.getvalue() + "".join(f"# {line}".rstrip() + "\n" for line in comments.closing)


def _item(entry: "Entry", kept: Any) -> Any:
    item = CommentedMap(entry.stored()) if kept is None else kept
    if not entry.deviation:
        signatures = [] if kept is None else kept["signatures"]
        for pattern in entry.signatures[len(signatures) :]:
            signatures.append(one_line := CommentedMap(pattern))
            one_line.fa.set_flow_style()
        item["signatures"] = signatures
    if entry.reason and item.get("reason") != entry.reason:
        item["reason"] = entry.reason
    return item


class _Comments:
    """Sorts a document's comments by the entry that they belong to.

    The library hangs a comment on whatever comes before it, so that taking an entry away would
    take the next one's heading along.
    """

    def __init__(self, document: Any, items: Sequence[Any], lines: Sequence[str]) -> None:
        self.opening: list[str] = []
        self.closing: list[str] = []
        self._above: list[list[str]] = [[] for _ in items]
        self._beside: list[list[str]] = [[] for _ in items]
        starts = [item.lc.line for item in items]
        found: dict[int, tuple[str, bool]] = {}
        for token in _comment_tokens(document):
            first, *rest = token.value.split("\n")
            number = token.start_mark.line
            is_beside = first.startswith("#") and not lines[number].lstrip().startswith("#")
            for offset, text in enumerate((first, *rest)):
                if text.strip():
                    found[_line_of(text, number + offset, lines)] = (
                        text.strip(),
                        is_beside and not offset,
                    )
            token.value = f"{first}\n" if is_beside else "\n"
        for number, (text, is_beside) in sorted(found.items()):
            words = text.removeprefix("#").removeprefix(" ")
            earlier = sum(start <= number for start in starts)
            following = next(
                (n for n in range(number, len(lines)) if not _is_blank(lines[n])), None
            )
            if following in starts and not is_beside:
                self._above[starts.index(following)].append(words)
            elif not earlier:
                self.opening.append(words)
            elif following is None:
                self.closing.append(words)
            else:
                (self._beside if is_beside else self._above)[earlier - 1].append(words)

    def take(self, position: int, with_those_beside: bool) -> list[str]:
        """Each comment once. Those at the end of a line stay there, if the line does."""
        taken = [*self._above[position], *(self._beside[position] if with_those_beside else ())]
        self._above[position], self._beside[position] = [], []
        return taken


def _is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def _line_of(comment: str, near: int, lines: Sequence[str]) -> int:
    having = (n for n, line in enumerate(lines) if line.rstrip().endswith(comment.strip()))
    return min(having, key=lambda number: abs(number - near), default=near)


def _comment_tokens(node: Any) -> Iterator[Any]:
    if isinstance(node, CommentedMap | CommentedSeq):
        yield from _comment_tokens([node.ca.comment, node.ca.end, *node.ca.items.values()])
        yield from _comment_tokens(list(node.values() if isinstance(node, CommentedMap) else node))
    elif isinstance(node, list):
        for item in node:
            yield from _comment_tokens(item)
    elif hasattr(node, "start_mark"):
        yield node
