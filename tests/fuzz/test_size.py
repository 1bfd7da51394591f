from ompt_lint.fuzz.shrink import size
from ompt_lint.model.scenario import SUITE_DIR, load_scenario


def test_every_scenario_of_the_suite_has_a_size_to_shrink_from():
    sizes = [size(load_scenario(path)) for path in SUITE_DIR.rglob("*.yaml")]
    assert sizes
    assert all(steps > 0 and min(others) >= 0 for steps, *others in sizes)
