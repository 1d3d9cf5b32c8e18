"""The HTML pages, as text and in a real browser."""

import json
import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from redash_env import Fight
from redash_experiments.arena.suite import Suite

HOSTILE = "<img src=x onerror=alert(1)></script>"
SCENARIO = f"fighters: {{'{HOSTILE}': {{}}, Zoë: {{}}}}"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from selenium import webdriver

    driver, program = shutil.which("chromedriver"), shutil.which("chromium")
    if not (driver and program) and not os.environ.get("CI"):
        pytest.skip("it needs `chromium` and `chromedriver` on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync window-size=1400,1000"
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*flags.split(), *["no-sandbox"] * root]:
        options.add_argument(f"--{flag}")
    options.add_argument(f"--user-data-dir={tmp_path_factory.mktemp('profile')}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


class Page:
    def __init__(self, browser, name):
        self.browser = browser
        browser.get(Path(name).resolve().as_uri())

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.all(selector)[0].get_attribute("textContent")

    def click(self, selector):
        self.all(selector)[0].click()

    def check(self):
        """No script failed, nothing was fetched, and no name became markup."""
        assert self.browser.get_log("browser") == []
        assert self.browser.execute_script("return performance.getEntriesByType('resource')") == []
        assert self.all("img") == []


def test_names_stay_text_in_both_pages(redash, write):
    scenario = write(SCENARIO)
    redash("fight", scenario, "brawler", "random", "--html", "fight.html")
    redash("arena", scenario, "brawler", "random", "--fights", 10, "--html", "arena.html")

    for page in "fight.html", "arena.html":
        assert "onerror" in Path(page).read_text("utf-8")
        assert "<img" not in Path(page).read_text("utf-8")


def test_replay_gives_the_drawn_values(redash):
    told = redash("fight", "gauntlet", "brawler", "idle", "--seed", 1, "--save", "saved.json").out
    name, values = next(iter(Fight("gauntlet", 1).drawn.items()))

    assert f"  {name}: {next(iter(values))}" in told
    assert redash("replay", "saved.json").out == told


@pytest.mark.parametrize("scenario", [each.name for each in Suite.read().scenarios()])
def test_every_kind_of_fight_can_be_stepped_through(redash, scenario):
    short = "--set", "rules.max_rounds=1"
    redash("fight", scenario, "brawler", "random", "--seed", 0, *short, "--save", "saved.json")

    assert redash("replay", "saved.json", "--html", "fight.html").status == 0
    assert 'id="slider"' in Path("fight.html").read_text("utf-8")


def test_after_a_rule_changes_the_page_still_tells_the_story(redash):
    redash("fight", "twins", "brawler", "brawler", "--seed", 0, "--save", "saved.json")
    saved = json.loads(Path("saved.json").read_text())
    saved["scenario"]["fighters"]["Pete"]["skills"]["melee"] += 3
    Path("saved.json").write_text(json.dumps(saved))
    redash("replay", "saved.json", "--html", "fight.html")
    page = Path("fight.html").read_text("utf-8")

    assert "Only the story" in page
    assert f"in round {saved['rounds']}." in page


@pytest.mark.slow
def test_the_report_in_a_browser(redash, write, browser):
    command = "arena", write(SCENARIO), "brawler", "tactician", "random", "--fights", 200
    result = json.loads(redash(*command, "--html", "arena.html", "--json").out)
    page, names = Page(browser, "arena.html"), [rank["policy"] for rank in result["ranking"]]
    scores = {(each["a"], each["b"]): f"{each['score']:.1%}" for each in result["payoffs"]}
    cells = page.all("#heat td")

    assert [cell.text.partition("\n")[0] for cell in cells] == [
        scores.get((a, b), "") for a in names for b in names
    ]
    assert len({cell.value_of_css_property("background-color") for cell in cells}) == 7
    page.click(".story summary")
    assert HOSTILE in page.all(".story pre")[0].text
    page.check()


@pytest.mark.slow
def test_the_replay_in_a_browser(redash, write, browser):
    def guesses(features):
        return features["blind"] == features["decision.defence"] == 1

    seeds, expected = count(), []
    while not any(guesses(features) for _, features, *_ in expected):
        fight, expected = Fight(write(SCENARIO), next(seeds)), []
        while fight.decision:
            before = fight.decision.fighter, fight.features(), fight.narrate()
            fight.step(fight.choose("tactician"))
            expected.append((*before, fight.choices[-1].replace("_", " ")))
    fight.save("saved.json")
    redash("replay", "saved.json", "--html", "fight.html")
    page = Page(browser, "fight.html")
    blind = [guesses(features) for _, features, *_ in expected].index(True)
    first = max(0, blind - 10)
    page.browser.execute_script(f"go({first})")

    for who, features, story, choice in expected[first : blind + 2]:
        decision = page.text("#decision")
        assert decision.startswith(who)
        assert f"chooses {choice}" in decision
        assert ("Cannot see" in decision) == guesses(features)
        assert page.text("#story").rstrip() == story.rstrip()
        assert page.text("#blocks td") == str(features["self.life_points"])
        assert f"{features['self.life_points']} /" in page.text("#picture")
        page.click("#next")
    page.click("#last")
    assert page.text("#story").rstrip() == fight.narrate()
    page.all("body")[0].send_keys("\ue012")  # the left arrow
    assert page.text("#place") == f"Step {len(expected)} of {len(expected) + 1}"
    page.check()
