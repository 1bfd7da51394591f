import re
from pathlib import Path

from ompt_lint import check_paths

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_examples_have_just_the_defects_that_their_page_lists():
    listed = re.findall(
        r"^\| `(.*?)` \|.*\| `(.*)` \|$", (EXAMPLES / "README.md").read_text(), re.M
    )
    result = check_paths(EXAMPLES)
    found = [(str(Path(each.path).relative_to(EXAMPLES)), each.rule) for each in result.findings]
    assert (sorted(found), result.exit_status()) == (sorted(listed), 1)
