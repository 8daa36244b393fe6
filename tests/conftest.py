"""The fixtures that several test files use."""

import functools
import json
import os
import shutil
import subprocess

import pytest
from agents import decision_of, request_of
from hypothesis import settings
from project import Project

from shellsift import hosts
from shellsift.engine import Engine
from shellsift.hosts import claude_settings, qwen, requests

pytest.register_assert_rewrite("capped_hook", "rule_checks")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# How the names start of the variables that move settings, or point git at another repository.
OUTSIDE = ("XDG_", "GIT_", "CLAUDE", "CODEX", "COPILOT", "FACTORY", "GEMINI", "OPENCODE", "QWEN")


@pytest.fixture(scope="session", autouse=True)
def _scratch_home(tmp_path_factory):
    """No test sees the real home, or the settings of an agent that runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        home = str(tmp_path_factory.mktemp("home"))
        patch.setenv("HOME", home)
        patch.setenv("USERPROFILE", home)
        patch.setattr(claude_settings, "_MANAGED", f"{home}/managed")
        patch.setattr(qwen, "_SYSTEM", f"{home}/managed")
        for name in list(os.environ):
            if name.startswith(OUTSIDE):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def shared_project(tmp_path_factory):
    """The scratch project, for tests that change nothing in it."""
    return Project(tmp_path_factory.mktemp("shared")).build()


@pytest.fixture
def project(shared_project, tmp_path):
    """A copy of the scratch project for this test alone."""
    return shared_project.copy(tmp_path / "p")


@pytest.fixture
def reply(project, monkeypatch):
    """What an agent's hook answers in `project`. `fields` replace those of the request."""
    monkeypatch.chdir(project.work)
    monkeypatch.setattr(requests, "_POSSIBLE_SHELLS", ("bash",))  # on Windows too

    def answer(host, event, command, arguments=None, environ=None, **fields):
        request = request_of(host, event, command, str(project.work), arguments) | fields
        engine = Engine(project.environ | (environ or {}))
        return json.loads(hosts.reply(host, request, engine) or "{}")

    return answer


@pytest.fixture
def decide(reply):
    """The decision in that answer, or None if it has none."""

    def decision(host, event, *rest, **fields):
        return decision_of(host, event, reply(host, event, *rest, **fields))

    return decision


@functools.cache
def _sandbox_works():
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]
    return subprocess.run(probe, capture_output=True, check=False).returncode == 0


@pytest.fixture(scope="session")
def require():
    """Finds an outside program. Without it the test skips, or with SHELLSIFT_NO_SKIP fails."""

    def find(name):
        path = shutil.which(name)
        if path is None or (name == "bwrap" and not _sandbox_works()):
            stop = pytest.fail if os.environ.get("SHELLSIFT_NO_SKIP") else pytest.skip
            stop(f"needs a working {name}")
        return path

    return find
