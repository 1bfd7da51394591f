"""The HTML report, in Chromium."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from ompt_lint.execute.conform import run_suite
from ompt_lint.report.conform import render

TEST_LOCK = "failure--locks.test-lock--locks.test"


@pytest.fixture(scope="module")
def conformance(clang, corpus):
    runtimes = [f"LLVM {release}={corpus(f'runtime-{release}')}" for release in (16, 23)]
    chosen = ["locks/test-lock", "locks/lock", "reduction/atomic", "inquiry/taskloop"]
    return run_suite(runtimes, select=[*chosen, "target/region"], compiler=clang.command)


@pytest.fixture(scope="module")
def open_page(conformance, tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    path = tmp_path_factory.mktemp("page") / "report.html"
    path.write_text(render(conformance, "html"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def visit(fragment="", **options):
            page = browser.new_page(**options)
            page.goto(f"{path.as_uri()}#{fragment}")
            return page

        yield visit


def test_it_is_one_file_whose_links_all_lead_somewhere(conformance):
    page = render(conformance, "html")
    ids = re.findall(r' id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(ids)
    assert not re.search(r"<(link|img|iframe)| src=", page)


def test_without_scripts_it_says_all_that_the_text_report_says(conformance, open_page):
    page = open_page(java_script_enabled=False)
    shown = page.inner_text("body")
    for result in conformance.results:
        assert result.reason in shown
        for failure in result.failures:
            assert failure.first.requirement.says in shown
            assert failure.first.subject in shown
    assert not page.is_visible("#search")


def test_runtimes_are_ranked_and_only_differences_are_compared(open_page):
    page = open_page()
    ranked = page.locator("[aria-label=Runtimes] tbody th").all_inner_texts()
    assert [title[:7] for title in ranked] == ["LLVM 23", "LLVM 16"]
    differing = page.locator("[aria-label=Differences] tbody th").all_inner_texts()
    assert "locks.test" in differing
    assert "worksharing.reduction" not in differing
    assert "5 of " in page.inner_text("header")


@pytest.mark.parametrize(
    ("name", "statuses"),
    [
        ("ompt_callback_mutex_acquire", ["unreliable", "reliable"]),
        ("ompt_callback_target_emi", ["absent", "reliable"]),
        ("ompt_callback_cancel", ["not exercised"] * 2),
        ("ompt_get_place_num", ["not exercised"] * 2),
    ],
)
def test_a_tool_author_learns_what_to_rely_on(open_page, name, statuses):
    cells = open_page().locator(f"#{name} td").all_inner_texts()
    assert [re.match(r"not exercised|\w+", cell)[0] for cell in cells] == statuses


def test_timelines_label_the_wrong_event_and_draw_the_missing_one(open_page):
    assert "mutex_acquire" in open_page().text_content(f"[id='{TEST_LOCK}'] .wrong")
    missing = "[id='failure--reduction.atomic--worksharing.reduction'] .missing"
    assert open_page().text_content(missing).strip().startswith("missing: reduction")


def test_a_phone_in_the_dark_needs_no_sideways_scrolling(open_page):
    page = open_page(TEST_LOCK, viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", colour))) < 64


def test_search_hides_the_rest_and_a_link_brings_it_back(open_page):
    page = open_page()
    page.fill("#search", "reduction")
    assert not page.is_visible(f"[id='{TEST_LOCK}']")
    page.evaluate(f"location.hash = '{TEST_LOCK}'")
    page.wait_for_selector(f"[id='{TEST_LOCK}'] svg")


def test_the_keyboard_alone_saves_a_reproducer_that_shows_the_defect(open_page):
    page = open_page(TEST_LOCK)
    for wanted in ("Reproducer", "Save as one script"):
        for _ in range(8):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == wanted:
                break
        if wanted == "Reproducer":
            page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    done = subprocess.run(["sh", download.value.path()], capture_output=True, text=True)
    assert (done.returncode, "mutex_acquire kind=" in done.stdout) == (1, True)


def test_a_build_reads_the_verdicts_as_macros(conformance, clang, tmp_path):
    (tmp_path / "features.h").write_text(render(conformance, "c-header"))
    command = [clang.command, "-Werror", "-Wall", "-dM", "-E", tmp_path / "features.h"]
    macros = dict(re.findall(r"OMPT_LINT_(\w+) (\d)", subprocess.check_output(command, text=True)))
    assert macros["HOLDS_LOCKS_TEST"] == macros["HAS_CALLBACK_TARGET_EMI"] == "0"
    assert macros["RELIABLE_CALLBACK_LOCK_INIT"] == macros["PASSES_LOCKS_LOCK"] == "1"
    assert "RELIABLE_CALLBACK_CANCEL" not in macros
    script = render(conformance, "cmake") + "".join(
        f'message("{name} ${{OMPT_LINT_{name}}}")\n' for name in macros
    )
    (tmp_path / "features.cmake").write_text(script)
    done = subprocess.run(["cmake", "-P", tmp_path / "features.cmake"], capture_output=True)
    assert dict(line.split() for line in done.stderr.decode().splitlines()) == macros
