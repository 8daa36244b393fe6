import functools
import os
import shutil
import subprocess

import pytest
from hypothesis import settings
from project import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _scratch_home(tmp_path_factory):
    """No test sees the real home, or the settings of an agent that runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        home = str(tmp_path_factory.mktemp("home"))
        patch.setenv("HOME", home)
        patch.setenv("USERPROFILE", home)
        for name in list(os.environ):
            if name.startswith(("XDG_", "CLAUDE", "CODEX", "COPILOT")):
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
