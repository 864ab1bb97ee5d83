"""`lastword demo` as a real process, in a real browser at a phone's width."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture
def address():
    with subprocess.Popen([sys.executable, "-m", "bot", "demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield next(
                found[0] for line in demo.stdout if (found := re.search(r"http://127\.0\.0\.1\S+", line))
            )
        finally:
            demo.send_signal(signal.SIGINT)
            demo.communicate(timeout=60)
    assert demo.returncode == 0


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")
def test_a_command_is_typed_and_a_button_pressed(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(address)
        page.get_by_role("textbox", name="Message").click()
        page.keyboard.type("/roll")
        page.get_by_role("option", name="/roll").first.click()
        page.keyboard.type("2d6+3")
        page.get_by_role("button", name="Send").click()
        results = page.get_by_role("log").get_by_text(re.compile(r"2d6 \[\d, \d\] \+ 3 = \d+"))
        expect(results).to_have_count(1, timeout=30_000)
        page.get_by_role("button", name="Roll again").click()
        expect(results).to_have_count(2, timeout=30_000)
        browser.close()
