from functools import cache

import pytest
from selectolax.lexbor import LexborHTMLParser
from selenium.webdriver import ActionChains, Keys

from support.sites import LEARN


class Screen:
    """A reader's tab with a size, media preferences and a keyboard."""

    def __init__(self, tab):
        self.tab = tab

    def __getattr__(self, name):
        return getattr(self.tab, name)

    def resize(self, width, height=800):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics)

    def prefer(self, scheme="light", media=""):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.devtools("Emulation.setEmulatedMedia", media=media, features=features)

    def allow_scripts(self, allowed):
        self.devtools("Emulation.setScriptExecutionDisabled", value=not allowed)

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def shortcut(self, letter, modifier=Keys.CONTROL):
        ActionChains(self.driver).key_down(modifier).send_keys(letter).key_up(modifier).perform()

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def each(self, selector, expression="node.textContent.trim()"):
        return self.value(f"[...document.querySelectorAll(arguments[0])].map(node => {expression})", selector)

    def shows(self, selector):
        return any(self.each(selector, "node.checkVisibility()"))


@pytest.fixture
def screen(reader):
    screen = Screen(reader)
    screen.resize(1280)
    screen.prefer("light")
    yield screen
    screen.allow_scripts(True)
    screen.run("try { localStorage.clear() } catch {}")
    screen.devtools("Emulation.clearDeviceMetricsOverride")
    screen.devtools("Emulation.setEmulatedMedia", media="", features=[])


@pytest.fixture
def build(site):
    """build(files, **settings) uses learn without the plugin, and gives html(name), a page's parsed tree."""

    def build_with_learn(files, **settings):
        site.build(files, **{"THEME": LEARN, "PLUGINS": [], **settings})
        return cache(lambda name: LexborHTMLParser(site.read(name)))

    return build_with_learn
