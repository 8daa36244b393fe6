"""The page of `replay --html`, as a real browser builds it."""

import os
import re
import subprocess
from html.parser import HTMLParser

import pytest
from histories import REFUSED, claude_call, history
from terminal import HOSTILE, HOSTILE_SHOWN, run

QUIET = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
]  # fmt: skip


class Document(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += f"{data} "


@pytest.fixture
def page(project):
    path = history(
        project,
        *[{"command": "ls", "timestamp": "2025-03-01T12:00"}] * 5,
        *[{"command": "cargo test", "timestamp": "2025-03-05T12:00"}] * 2,
        f"'{HOSTILE}'",
        "rm '\"></code><img src=x onerror=alert(1)>' '$scope'",
        *claude_call("echo '<script>document.body.remove()</script>'", REFUSED),
    )
    done = run(project, "replay", path, "--html", project.root / "page.html")
    assert "Top causes" in done.out
    return project.root / "page.html"


def test_a_browser_shows_the_figures_and_keeps_commands_as_text(project, page, require):
    line = [require("chromium"), *QUIET, f"--user-data-dir={project.root / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        line.append("--no-sandbox")  # without which it does not start as root
    line += ["--dump-dom", page.as_uri()]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=120, check=True)
    document = Document(done.stdout)
    assert "60.0% 6 approved 40.0% 4 left to prompt" in document.text
    assert "1. preset cargo-test" in document.text
    assert ("title", "2025-03-01: 5 approved, 0 left to prompt") in document.attributes
    assert ("title", "2025-03-05: 0 approved, 2 left to prompt") in document.attributes
    assert "echo '<script>document.body.remove()</script>'" in document.text
    assert HOSTILE_SHOWN in document.text
    assert not document.tags & {"script", "img"}


def test_the_page_loads_nothing(page):
    source = page.read_text(encoding="utf-8")
    assert not {name for name, _ in Document(source).attributes} & {"src", "href", "onerror"}
    assert not re.search(r"url\(|@import", source)
    assert "default-src 'none'" in source


@pytest.mark.parametrize("commands", [[], ["ls"]])
def test_a_page_without_times_or_commands(project, commands):
    path = project.root / "page.html"
    run(project, "replay", history(project, *commands), "--html", path)
    assert "The input records no times." in path.read_text(encoding="utf-8")


def test_a_page_makes_no_folder(project):
    done = run(project, "replay", history(project, "ls"), "--html", "misspelt/page.html")
    assert (done.code, done.out) == (1, "")
    assert not (project.work / "misspelt").exists()
