"""git's own files: our readers agree with git, and verdicts follow what the files hold."""

import os
import subprocess

import pytest

from shellsift.programs.handlers.git import configuration, index

NAMES = ["a.txt", "b c.txt", "src/deep/" + "n" * 150 + ".py", "src/deep/other.py", "z"]


@pytest.fixture
def git(require, tmp_path):
    program = require("git")
    environ = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1"}

    def run(*words):
        done = subprocess.run(
            [program, *words], cwd=tmp_path, env=environ, capture_output=True, check=True
        )
        return done.stdout.decode()

    return run


@pytest.mark.parametrize(
    "text",
    [
        "[Core]\n\tFSMonitor = ./hook.sh\n",
        "[core] pager = less # comment\n",
        "[core]\nbare\n",
        "\ufeff[core]\r\npager = a\r\n",
        '[diff "x]y"]\ntextconv = "a # b" c ; d\n',
        "[diff.x]\ntextconv = a\n",
        "[user]\nname = a\\\n[core]\nemail = b\n",
        "[user]\nname = a # \\\n[core]\npager = b\n",
        "# \\\n[core]\npager = b\n",
        '[user]\nname = "a\\"\\\\" \\t\\n\n',
    ],
)
def test_configuration_is_read_as_git_reads_it(git, tmp_path, text):
    (tmp_path / "config").write_bytes(text.encode())
    entries = git("config", "-f", "config", "-l", "-z").split("\0")[:-1]
    pairs = (entry.partition("\n") for entry in entries)
    expected = [(key.lower(), value if found else "true") for key, found, value in pairs]
    assert configuration.parse(text.encode()) == expected


@pytest.mark.parametrize(
    "content",
    [b"[core\npager = a", b'[a "b\\"]"]\nc = d', b"[core]\rpager = a", b'[a]\nb = "c', b"[a]\n= b"],
)
def test_doubtful_configuration_is_refused(content):
    assert configuration.parse(content) is None


@pytest.fixture
def index_file(git, tmp_path):
    git("init")
    blob = git("hash-object", "-w", os.devnull).strip()
    for name in NAMES:
        git("update-index", "--add", "--cacheinfo", f"100644,{blob},{name}")
    git("update-index", "--add", "--cacheinfo", f"160000,{blob},lib")
    return tmp_path / ".git" / "index"


@pytest.mark.parametrize("version", ["2", "3", "4"])
def test_index_lists_what_git_lists(git, index_file, version):
    if version != "2":
        git("update-index", "--skip-worktree", "a.txt")  # this takes the extended flags
    git("update-index", "--index-version", version)
    entries = index.parse(index_file.read_bytes(), 20)
    assert [name for name, _ in entries] == git("ls-files", "-z").split("\0")[:-1]
    assert [name for name, kind in entries if kind == index.SUBMODULE] == ["lib"]


def test_split_index_is_not_taken_for_whole(git, index_file):
    git("update-index", "--split-index")
    assert index.parse(index_file.read_bytes(), 20) is None


def test_cut_index_is_refused(index_file):
    assert index.parse(index_file.read_bytes()[:100], 20) is None


def test_git_grep_prompts_once_a_secret_file_is_tracked(require, project):
    require("git")
    assert project.judge("git grep TOKEN").classification == "safe"
    project.git("add", ".env")
    assert project.judge("git grep TOKEN").classification == "unknown"
    assert project.judge("git grep alpha").classification == "safe"


def test_submodule_of_another_repository_is_examined(require, project):
    require("git")
    project.git("init", "lib")
    project.git("init", "lib/inner")
    project.git("-C", "lib", "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},inner")
    assert project.judge("git -C lib status").classification == "safe"
    project.git("-C", "lib/inner", "config", "core.fsmonitor", "./hook.sh")
    assert project.judge("git -C lib status").classification == "unknown"


def test_repository_that_the_request_comes_from_is_examined(require, project):
    require("git")
    project.git("init", "lib")
    project.git("-C", "lib", "config", "core.fsmonitor", "./hook.sh")
    assert project.judge("git status", cwd=project.work / "lib").classification == "unknown"


def test_git_grep_reads_tracked_paths_through_a_folder_that_became_a_link(project, require):
    require("git")
    (project.work / "src").rename(project.home / "moved")
    project.add({"src": "-> ~/moved"})
    assert "through the link in src" in project.judge("git grep TOKEN").reason
