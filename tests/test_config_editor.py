"""`replay --apply` adds to a config in any style, and keeps the rest of its text."""

import tomllib

import pytest
from histories import history
from project import CONFIG
from terminal import run

from shellsift.advice.changes import Change, edited


def test_applying_keeps_the_comments(project):
    config = '# Mine\n\n# Why\n[allow.tracker]  # ours\nsub = [\n    "show",  # often\n]\n# End\n'
    project.add({CONFIG: config})
    run(project, "replay", history(project, "cargo test", "tracker list"), "--apply", stdin="all")
    assert project.path(CONFIG).read_text() == config.replace(
        "# Why", 'presets = ["cargo-test"]\n\n# Why'
    ).replace("]\n# End", '    "list",\n]\n# End')


@pytest.mark.parametrize(
    "config",
    [
        "",
        "presets = []",
        "\ufeff# Windows\r\nlog = true\r\n",
        "[allow.tool]\ndeny_sub = ['x']\n[deny.pip]\n[allow.other]\n",
        "[allow]\ntool = { sub = ['x'] }\n",
        "allow.tool.sub = ['x']\n",
        "allow.tool.deny_sub = ['x']\nallow.other.sub = ['y']\n",
        "allow = { tool = { deny_sub = ['x'] } }\n",
    ],
)
def test_every_way_to_write_a_config_takes_the_edit(config):
    changes = [Change("presets", "uv"), Change("allow", "tool", "list"), Change("allow", "./a.sh")]
    text = edited(config, changes)
    wanted = tomllib.loads(config.lstrip("\ufeff")) | {"presets": ["uv"]}
    rules = wanted.setdefault("allow", {})
    rules.setdefault("tool", {}).setdefault("sub", []).append("list")
    rules["./a.sh"] = {}
    assert tomllib.loads(text.lstrip("\ufeff")) == wanted
    assert text.count("\r\n") == (text.count("\n") if "\r" in config else 0)
