"""`lastword demo` as a real process, with its hints followed in a real browser at a phone's width."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SLOW = 30_000
RESULTS = [
    "Mara · Athletics",
    "Who is there?",
    re.compile("Share shows the table.*Clues", re.S),
    "A fight is starting",
    "Round 1 · Vex",
    "Vex attacks Soldier",
    "will succeed, and will not survive it",
    "I hold the bridge",
    re.compile("Vex is dead.*Patch Up", re.S),
]

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as launched:
        yield launched


@contextmanager
def front_page(browser, *options):
    command = [sys.executable, "-m", "bot", "demo", *options]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job passes it on ignored.
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed) as demo:
        try:
            with browser.new_page(viewport={"width": 390, "height": 844}) as page:
                page.goto(next(line.strip() for line in demo.stdout if "http://127.0.0.1:" in line))
                yield page
        finally:
            demo.send_signal(signal.SIGINT)
            demo.communicate(timeout=60)
    assert demo.returncode == 0


def button(page, label):
    """Find the newest button with this label, which may end in a skill's rating."""
    return page.get_by_role("button", name=re.compile(rf"^{re.escape(label)}( \S*\d.*)?$")).last


def step(page, tag, text):
    """Do what one marked part of a hint says, other than a link. No button may need a scroll."""
    form = page.get_by_role("dialog")
    match tag, text:
        case "I", _:
            page.get_by_role("option", name=text).click()
        case "B", _:
            expect(button(page, text)).to_be_in_viewport(timeout=SLOW)
            button(page, text).click()
        case "U", _ if button(page, text).count():
            button(page, text).click()
        case "DFN", _:
            form.get_by_role("combobox", name=text).click()
        case "Q", _:
            form.get_by_role("textbox").fill(text)
        case "EM", _:
            page.get_by_label("Viewing as").select_option(label=text)
        case "VAR", _:
            phrase = re.findall("“(.+)”", page.get_by_role("log").inner_text())[-1]
            page.get_by_role("textbox", name="Message").fill(phrase)
            page.get_by_role("button", name="Send").click()


def follow(page, results):
    """Follow each hint in turn, and see its result."""
    front = page.url
    hints = page.get_by_role("listitem")
    steps = [
        hint.evaluate("li => [...li.querySelectorAll(':not(h2)')].map(e => [e.tagName, e.innerText])")
        for hint in hints.all()
    ]
    for index, (hint, result) in enumerate(zip(steps, results, strict=True)):
        for tag, text in hint:
            if tag == "A":
                if page.url != front:
                    page.go_back()
                hints.nth(index).get_by_role("link", name=text).click()
            else:
                step(page, tag, text)
            page.wait_for_function("() => window.simcordPreview?.ready")
        expect(page.get_by_role("log")).to_contain_text(result, timeout=SLOW)


def pytest_generate_tests(metafunc):
    if "ruleset" in metafunc.fixturenames:
        metafunc.parametrize("ruleset", ["d100", "d12"] if metafunc.config.getoption("--long") else ["d100"])


@pytest.mark.slow
def test_every_hint_works_as_written(browser, ruleset):
    with front_page(browser, "--ruleset", ruleset) as page:
        follow(page, RESULTS)


@pytest.mark.slow
def test_an_empty_table_is_set_up_by_its_hint(browser):
    with front_page(browser, "--empty", "--ruleset", "d12") as page:
        follow(page, ["The table is set: d12", "Patch Up"])
