"""The HTML report, in Chromium."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from ompt_lint.execute.conform import run_suite
from ompt_lint.report.conform import render

TEST_LOCK = "cause--LLVM-16--clang.test-lock"
CHOSEN = [
    *("locks/test-lock", "locks/lock", "reduction/atomic", "inquiry/taskloop", "target/region"),
    *("dispatch/static-chunked", "known/clang/static-one-thread"),
]
PHONE = {"viewport": {"width": 390, "height": 800}}


def by_name(name):
    return f"[id='{name}']"


@pytest.fixture(scope="module")
def runtimes(corpus):
    names = {"LLVM-16": 16, "LLVM-23": 23, "Intel": "intel"}
    return [f"{name}={corpus(f'runtime-{release}')}" for name, release in names.items()]


@pytest.fixture(scope="module")
def reports(clang, runtimes):
    """By the number of their runtimes."""
    return {n: run_suite(runtimes[:n], select=CHOSEN, compiler=clang.command) for n in (1, 2, 3)}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or pytest.skip("needs chromium")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    errors, pages = [], []

    def open_page(conformance, fragment="", **options):
        (tmp_path / "report.html").write_text(render(conformance, "html"))
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", errors.append)
        page.set_default_timeout(10_000)
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#{fragment}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []


@pytest.mark.parametrize("count", [1, 2, 3])
def test_it_is_one_file_whose_links_all_lead_somewhere(reports, count):
    page = render(reports[count], "html")
    ids = re.findall(r' id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(ids)
    assert not re.search(r"<(link|img|iframe)| src=", page)
    assert not re.search(r"\bline \d", page)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_without_scripts_every_cause_opens(reports, visit, count):
    page = visit(reports[count], java_script_enabled=False)
    assert page.locator(".cause").count() == sum(map(len, reports[count].causes.values()))
    page.click(f"{by_name(TEST_LOCK)} > summary")
    assert "is ompt_mutex_lock, not ompt_mutex_test_lock" in page.inner_text(by_name(TEST_LOCK))
    assert not page.is_visible("#search")
    assert page.is_visible("#differences") == (count > 1)


def test_each_runtime_has_its_own_evidence(reports, visit):
    page = visit(reports[3])
    for runtime in reports[3].runtimes:
        cause = by_name(f"cause--{runtime.name}--clang.atomic-reduction")
        assert str(runtime.path) in page.text_content(f"{cause} [data-file='run.sh']")
        assert f"Timeline of reduction/atomic on {runtime.name}" in page.text_content(cause)


def test_runtimes_keep_the_order_of_their_ranks(reports, visit):
    page = visit(reports[3])
    ranked = page.locator(".card h3 a").all_inner_texts()
    assert ranked == ["Intel", "LLVM-23", "LLVM-16"] == page.locator(".pinned").all_inner_texts()
    for table in page.locator("table").all():
        assert table.locator("thead th").all_inner_texts()[1:] == ranked


def test_any_two_runtimes_are_compared(reports, visit):
    page = visit(reports[3], "differences")
    assert "omp_test_lock" in page.inner_text("[aria-label='Causes that differ']")
    assert "unsupported" in page.inner_text("[aria-label='Scenarios that differ']")
    page.select_option("#first", "LLVM-23")
    page.select_option("#second", "Intel")
    shown = page.inner_text("[aria-label='Causes that differ']")
    assert "A static loop of one thread" in shown
    assert not re.search("omp_test_lock|LLVM-16|atomics", shown)


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("ompt_callback_mutex_acquire", ["reliable", "reliable, except under omp_test_lock"]),
        ("ompt_callback_target_emi", ["reliable", "absent (ompt_set_never)"]),
        ("ompt_callback_cancel", ["not exercised"] * 2),
        ("ompt_get_place_num", ["not exercised"] * 2),
    ],
)
def test_a_tool_author_learns_what_to_rely_on(reports, visit, name, verdicts):
    cells = visit(reports[2]).locator(f"#{name} td").all_inner_texts()
    assert [cell.partition("\n")[0] for cell in cells] == verdicts


def test_timelines_label_the_wrong_event_and_draw_the_missing_one(reports, visit):
    page = visit(reports[1])
    assert "mutex_acquire" in page.text_content(f"{by_name(TEST_LOCK)} .wrong")
    rows = page.locator(f"{by_name('cause--LLVM-16--clang.static-chunks')} svg g")
    texts = rows.all_text_contents()
    begins = next(n for n, text in enumerate(texts) if re.search(r"work\(.*begin", text))
    assert begins < next(n for n, text in enumerate(texts) if "missing: dispatch" in text)


def test_with_known_failures_the_new_cause_stands_out(clang, cli, corpus, visit, tmp_path):
    known, chosen = tmp_path / "known.yaml", ["locks/test-lock", "reduction/atomic"]
    selection = [word for name in chosen for word in ("--select", name)]
    cli("conform", "--runtime", f"ci={corpus('runtime-17')}", *selection, "--write-known", known)
    conformance = run_suite([f"ci={corpus('runtime-16')}"], select=chosen, known=known)
    page = visit(conformance)
    assert page.inner_text(f"{by_name('cause--ci--clang.test-lock')} .tag") == "new"
    assert page.inner_text(f"{by_name('cause--ci--clang.atomic-reduction')} .tag") == "known"
    assert "new or worse in 2 scenarios" in page.inner_text(".card")


@pytest.mark.parametrize("count", [1, 3])
def test_a_phone_shows_a_row_s_name_runtime_and_verdict_together(reports, visit, count):
    row = "scenario--locks.test-lock"
    page = visit(reports[count], row, **PHONE, color_scheme="dark")
    for cell in page.locator(f"{by_name(row)} > *").all():
        box = cell.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390
        assert 70 <= box["y"] < box["y"] + box["height"] <= 800
    label = "getComputedStyle(document.querySelector('td.fail'), '::before').content"
    assert re.search("LLVM|Intel", page.evaluate(label))
    page.evaluate(f"location.hash = '{TEST_LOCK}'")
    page.wait_for_selector(f"{by_name(TEST_LOCK)} svg")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", colour))) < 64


def test_a_table_s_head_stays_in_view(reports, visit):
    page = visit(reports[2], "ompt_get_place_num")
    head = page.locator("[aria-label='Callbacks and entry points'] thead th").first
    assert 40 <= head.bounding_box()["y"] <= 50


@pytest.mark.parametrize("words", ["llvm-16", "TEST_LOCK kind of", "§28.5", "nothing, test-lock"])
def test_search_finds_runtimes_messages_sections_and_several_words(reports, visit, words):
    page = visit(reports[2])
    page.fill("#search", words)
    assert page.is_visible(by_name(TEST_LOCK))
    assert not page.is_visible(by_name("cause--LLVM-23--clang.atomic-reduction"))


def test_a_link_brings_back_what_a_search_hid(reports, visit):
    page = visit(reports[2])
    page.fill("#search", "reduction")
    assert not page.is_visible(by_name(TEST_LOCK))
    page.evaluate("location.hash = 'failure--locks.test-lock--locks.test'")
    page.wait_for_selector(f"{by_name(TEST_LOCK)} svg")


def test_a_dead_link_says_so(reports, visit):
    assert not visit(reports[1], TEST_LOCK).is_visible("#dead-link")
    assert '"cause--<b>gone"' in visit(reports[1], "cause--<b>gone").inner_text("#dead-link")


def test_copy_works_without_the_clipboard_interface(reports, visit):
    page = visit(reports[1], TEST_LOCK)
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.click(f"{by_name(TEST_LOCK)} [data-name] summary")
    page.click(f"{by_name(TEST_LOCK)} [data-action=copy]")
    page.wait_for_selector("text=Copied")
    page.focus("#search")
    page.keyboard.press("Control+V")
    assert "omp_test_lock(" in page.input_value("#search")


def saved_script(page):
    for wanted in ("Reproducer", "Save as one script"):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == wanted:
                break
        if wanted == "Reproducer":
            page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    return subprocess.run(["sh", download.value.path()], capture_output=True, text=True)


def test_the_keyboard_alone_saves_a_reproducer_that_shows_the_defect(reports, visit):
    done = saved_script(visit(reports[2], TEST_LOCK))
    assert (done.returncode, "mutex_acquire(ompt_mutex_lock)" in done.stdout) == (1, True)


def test_a_fortran_report_saves_a_reproducer_in_fortran(runtimes, visit):
    compiler = shutil.which("gfortran") or pytest.skip("needs gfortran")
    options = {"select": ["locks/test-lock"], "compiler": compiler, "language": "fortran"}
    conformance = run_suite(runtimes[:1], **options)
    [cause] = conformance.causes[conformance.runtimes[0]]
    page = visit(conformance, f"cause--LLVM-16--{cause.id.replace('/', '.')}")
    assert saved_script(page).returncode == 1
    assert page.is_visible("[data-file='reproducer.f90']")
