"""The walk of inline code stops only when it has settled, and spells paths as Python does."""

import itertools
import posixpath
from pathlib import PurePosixPath

import pytest
import verdict_data

from shellsift.engine import Engine
from shellsift.languages.inline import paths
from shellsift.languages.inline.heap import Heap
from shellsift.shapes import ANY

FOLDER = verdict_data.HERE / "commands/interpreters"


def effects(project, commands):
    engine = Engine(project.environ)
    roots = (engine.judge(command, engine.context(project.work)).root for command in commands)
    return [{effect.reason for part in root.walk() for effect in part.effects} for root in roots]


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_further_passes_find_nothing_new(shared_project, monkeypatch, language):
    files = sorted(FOLDER.glob(f"{language}_*.toml"))
    commands = [case["input"] for path in files for case in verdict_data.cases(path)]
    settled = effects(shared_project, commands)
    settle = Heap.settle

    def settle_late(heap, walk):
        spare_passes = [True, True]

        def one_pass():
            walk()
            if not heap.changed and spare_passes:
                heap.changed = spare_passes.pop()

        settle(heap, one_pass)

    monkeypatch.setattr(Heap, "settle", settle_late)
    late = effects(shared_project, commands)
    assert len(commands) > 200
    assert dict(zip(commands, late, strict=True)) == dict(zip(commands, settled, strict=True))


def test_a_path_is_spelt_exactly_or_not_known():
    for length in range(7):
        for name in map("".join, itertools.product("/.a", repeat=length)):
            assert paths.tidy(name) in (ANY, str(PurePosixPath(name)))
            assert paths.normal(name) in (ANY, posixpath.normpath(name))
            assert paths.parents(name) in ([ANY], [posixpath.dirname(name)])
            assert paths.last_name(name) == posixpath.basename(name)
            assert paths.split_ending(name) in ((ANY, ANY), posixpath.splitext(name))
