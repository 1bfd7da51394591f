"""The comments and strings of C and C++, for those who work on the text without its tokens."""

import re

COMMENT = r"//(?:[^\n\\]++|\\[ \t]*\n|\\)*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/|\Z)"
_QUOTED = r""""(?:[^"\\\n]++|\\(?s:.))*+"|'(?:[^'\\\n]++|\\(?s:.))*+'"""
STRING = f"(?:u8|[uUL])?(?:{_QUOTED})"
_CODE_THEN_COMMENT = re.compile(rf"""((?:[^/"']++|{_QUOTED}|/(?![/*])|["'])*+)(?:{COMMENT}|\Z)""")


def without_comments(text: str) -> str:
    return " ".join(_CODE_THEN_COMMENT.findall(text))


def blanked_comments(text: str) -> str:
    """Lines and columns stay as they are. A comment that is never closed stays too."""
    return re.sub(f"{COMMENT}|{_QUOTED}", _blank_comment, text)


def has_raw_string(text: str) -> bool:
    """Wrong only towards yes."""
    return 'R"' in text and bool(re.search(r'R"[^\s()\\"]{0,16}\(', text))


def blanked_strings(code: str) -> str:
    return re.sub(_QUOTED, lambda match: " " * len(match[0]), code)


def _blank_comment(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] != "/" or (text[1] == "*" and not text.endswith("*/")):
        return text
    if "\n" not in text:
        return " " * len(text)
    # In a directive, the line goes on after the comment.
    end = "\\\n" if text[1] == "*" and _is_in_directive(match.string, match.start()) else "\n"
    return end.join(" " * len(line) for line in text.split("\n"))


def _is_in_directive(text: str, index: int) -> bool:
    start = text.rfind("\n", 0, index)
    return text[start - 1 : start] == "\\" or text[start + 1 : index].lstrip().startswith("#")
