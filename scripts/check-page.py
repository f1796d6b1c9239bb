#!/usr/bin/env python3
"""Has Chromium play the pages that `gridturn show --html` writes, by buttons, keys and slider.

Needs `chromium` and `chromedriver` on the path (Debian: chromium and chromium-driver).
"""

import argparse
import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Record = dict[str, Any]

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# WebDriver's names for keys.
LEFT, RIGHT, HOME, END = "\ue012", "\ue014", "\ue011", "\ue010"
PHONE = (360, 740)
DESKTOP = (1280, 900)
PATIENCE_SECONDS = 30

MARKUP_ID = "</title></script><img src=x><b>&amp;"
RECIPES = {
    "beads": "beads --scramble 12 --seed 3",
    "combos": "beads --goal combos",
    "sliding": "sliding --size 3x3 --scramble 14",
    "rotation": "rotation",
    "blocks": "rotation --size 4x4 --block 3 --orientable",
    "large": "beads --size 24x40 --scramble 60",
}

# The labels of the player's board by their places on the screen, and whether all tiles are upright.
READ_BOARD = """
const labels = [...document.querySelectorAll("#player .label")].map((label) => {
  const place = label.parentNode.getBoundingClientRect();
  return [Math.round((place.top + place.bottom) / 2), place.left, label.textContent];
});
labels.sort((one, other) => Math.abs(one[0] - other[0]) > 4 ? one[0] - other[0] : one[1] - other[1]);
const isUpright = (pointer) => new DOMMatrix(getComputedStyle(pointer).transform).a > 0.99;
return [labels.map((label) => label[2]), [...document.querySelectorAll("#player .pointer")].every(isUpright)];
"""
# Whether the page fits the width of the screen, and the next move and the controls are on it.
FITS_SCREEN = """
const inside = (part, whole) => part.left >= whole.left - 1 && part.right <= whole.right + 1
  && part.top >= whole.top - 1 && part.bottom <= whole.bottom + 1;
const box = (selector) => document.querySelector(selector).getBoundingClientRect();
const screen = new DOMRect(0, 0, arguments[0], arguments[1]);
return document.documentElement.scrollWidth <= screen.width && inside(box(".buttons"), screen)
  && inside(box("#marks > :not([display])"), box("#player .frame"));
"""


class Browser:
    """The few commands of the WebDriver protocol that the check needs."""

    def __init__(self, port: int, profile: Path) -> None:
        self.port = port
        self.session = "/session"
        flags = [*FLAGS, f"--user-data-dir={profile}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        wanted = {
            "goog:chromeOptions": {"binary": find("chromium"), "args": flags},
            "goog:loggingPrefs": {"browser": "WARNING"},
        }
        self.session += "/" + self.send("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def send(self, command: str, body: Record | None = None, method: str = "POST") -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, self.session + command, json.dumps(body or {}))
        response = connection.getresponse()
        value = json.load(response)["value"]
        expect(response.status == 200, f"the browser refused {command}: {value}")
        return value

    def devtools(self, command: str, **parameters: Any) -> Any:
        return self.send("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def evaluate(self, script: str, *arguments: Any) -> Any:
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def resize(self, size: tuple[int, int]) -> None:
        metrics = {"width": size[0], "height": size[1], "mobile": size == PHONE}
        self.devtools("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, **metrics)

    def click(self, selector: str) -> None:
        found = self.send("/element", {"using": "css selector", "value": selector})
        self.send(f"/element/{found.popitem()[1]}/click")

    def press(self, key: str) -> None:
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})

    def text(self, selector: str) -> str:
        return str(
            self.evaluate("return document.querySelector(arguments[0]).textContent", selector)
        )

    def played(self) -> int:
        played = int(self.evaluate("return document.getElementById('slider').value"))
        expect(
            self.text("#status").startswith(f"Move {played} of"), "the status is not the slider's"
        )
        return played

    def photograph(self, file: Path) -> None:
        file.write_bytes(base64.b64decode(self.devtools("Page.captureScreenshot")["data"]))


def find(program: str) -> str:
    return shutil.which(program) or sys.exit(f"FAILED: {program} is not on the path")


def expect(condition: bool, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


def wait_for(condition: Callable[[], bool], failure: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        expect(time.monotonic() < deadline, failure)
        time.sleep(0.1)


@contextmanager
def open_browser(scratch: Path) -> Iterator[Browser]:
    command = [find("chromedriver"), "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as driver:
        try:
            announcements = (
                re.search(r"successfully on port (\d+)", line) for line in driver.stdout or []
            )
            browser = Browser(int(next(filter(None, announcements))[1]), scratch / "profile")
            try:
                yield browser
            finally:
                browser.send("", method="DELETE")
        finally:
            driver.terminate()


def check_boards(browser: Browser, instance: Record, answer: Record) -> None:
    """The board on the screen is the start, the end, and the start again."""

    def labels(rows: list[list[int]]) -> list[str]:
        return [str(colour or "_") for row in rows for colour in row]

    start = [labels(instance["start"]), "orientation" not in instance]
    end = [labels(answer.get("end") or instance["target"]), True]
    expect(browser.evaluate(READ_BOARD) == start, "the page does not open on the start")
    browser.press(END)
    expect(browser.played() == answer["moves"], "End does not play every move")
    wait_for(lambda: browser.evaluate(READ_BOARD) == end, "the moves do not end on the target")
    browser.press(HOME)
    wait_for(lambda: browser.evaluate(READ_BOARD) == start, "going back does not end on the start")


def check_controls(browser: Browser, moves: int) -> None:
    steps: list[tuple[Callable[[str], None], str, int]] = [
        (browser.press, LEFT, 0),
        (browser.press, RIGHT, 1),
        (browser.click, "#step", 2),
        (browser.click, "#back", 1),
        (browser.click, "#last", moves),
        (browser.press, RIGHT, moves),
        (browser.click, "#first", 0),
    ]
    for act, control, played in steps:
        act(control)
        expect(browser.played() == played, f"{control!r} does not lead to move {played}")

    browser.click("#slider")
    middle = browser.played()
    expect(abs(middle - moves / 2) <= 1, "a click on the slider does not lead to the middle")
    browser.press(LEFT)
    expect(browser.played() == middle - 1, "a key on the slider does not take back one move")

    browser.click("#first")
    browser.click("#play")
    expect(browser.text("#play") == "Pause", "Play does not play")
    browser.press(" ")
    paused_at = browser.played()
    time.sleep(1)
    expect(0 < paused_at < moves and browser.played() == paused_at, "Space does not pause")
    browser.click("#speed option:last-child")
    browser.click("#play")
    wait_for(lambda: browser.text("#play") == "Play", "playing does not stop at the end")
    expect(browser.played() == moves, "playing stops before the end")


def check_page(browser: Browser, name: str, scratch: Path, arguments: argparse.Namespace) -> None:
    def gridturn(line: str, given: str = "") -> str:
        command = [arguments.gridturn.resolve(), *line.split()]
        environment = {**os.environ, "XDG_CACHE_HOME": str(scratch / "cache")}
        return subprocess.check_output(
            command, input=given, text=True, cwd=scratch, env=environment
        )

    instance = json.loads(gridturn(f"generate {RECIPES[name]} --format jsonl")) | {"id": MARKUP_ID}
    answer = json.loads(gridturn("solve", json.dumps(instance)))
    gridturn(f"show - --html {name}.html", json.dumps(instance))
    browser.resize(DESKTOP)
    browser.send("/url", {"url": (scratch / f"{name}.html").as_uri()})

    expect(MARKUP_ID in browser.text("h1"), "the id is not shown as it was written")
    expect(MARKUP_ID in browser.text("title"), "the id is not in the title as it was written")
    check_boards(browser, instance, answer)
    if name == "beads":
        check_controls(browser, answer["moves"])
    for size in (DESKTOP, PHONE):
        browser.resize(size)
        browser.press(END)
        browser.press(LEFT)
        expect(browser.evaluate(FITS_SCREEN, *size), f"{name} does not fit a screen of {size}")
        if arguments.screenshots:
            browser.press(HOME)
            browser.photograph(arguments.screenshots / f"{name}-{size[0]}.png")
    complaints = browser.send("/se/log", {"type": "browser"})
    expect(not complaints, f"the browser complains: {complaints}")
    print(f"ok: Chromium plays the page of {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gridturn", type=Path, help="the program to check")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="keep pictures here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, open_browser(Path(scratch)) as browser:
        for name in RECIPES:
            check_page(browser, name, Path(scratch), arguments)


if __name__ == "__main__":
    main()
