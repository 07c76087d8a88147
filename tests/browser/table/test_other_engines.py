"""A round in Firefox and WebKit, through WebDriver. `SCREENSHOTS` names a folder for pictures."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from benchmarks.harness.servers import wait_for
from tests.browser.players import STATUS
from tests.browser.table.test_layout import FAULTS, PARTS
from tests.servers import need

FIND_FAULTS = f"const faults = {FAULTS} return faults(arguments[0]);"
AFTER_ANIMATIONS = "setTimeout(arguments[0], 1000)"
NOTE_ERRORS = "window.errors = []; addEventListener('error', (event) => errors.push(event.message))"


@contextmanager
def firefox(home):
    need("firefox-esr", "geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    # Everything but loopback goes to a proxy that is not there, so Firefox cannot call home.
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", 1)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.dns.disabled", True)
    env = os.environ | {"HOME": str(home)}
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=env)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    need("WebKitWebDriver", "Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with Popen(command, stdout=PIPE, text=True) as screen:
        try:
            env = os.environ | {
                "HOME": str(home),
                "DISPLAY": f":{screen.stdout.readline().strip()}",
            }
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_round_from_the_landing_page(site, tmp_path, monkeypatch, engine):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    pictures = Path(os.environ.get("SCREENSHOTS", tmp_path))
    with engine(tmp_path) as driver:

        def find(selector):
            return wait_for(lambda: driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

        def look(moment):
            for width, height in ((500, 860), (1280, 900)):
                driver.set_window_size(width, height)
                driver.execute_async_script(AFTER_ANIMATIONS)
                driver.save_screenshot(pictures / f"{engine.__name__}-{moment}-{width}.png")
                assert driver.execute_script(FIND_FAULTS, PARTS) == []

        def status():
            return (found := driver.execute_script(STATUS)) != "waiting" and found

        driver.set_window_size(1280, 900)
        driver.get(site.url)
        find(".pitch button").click()
        find("#hand .card")
        driver.execute_script(NOTE_ERRORS)
        moves = 0
        while wait_for(status, "a turn") != "over":
            if (moves := moves + 1) == 3:
                look("playing")
            seq = find("body").get_attribute("data-seq")
            if find("#clear").is_enabled():
                find("#clear").click()
            if find("#prompt").text == "Your lead.":
                find("#hand .card:last-child").click()
            else:
                find("#hint").click()
            find("#play:enabled").click()
            find(f'body:not([data-seq="{seq}"])')
        find("#result:not([hidden])")
        look("result")
        assert find("#total-points").text == find("#points").text
        find("#open-menu").click()
        assert find("#menu").is_displayed()
        assert driver.execute_script("return errors") == []
