"""Drives the real agents against the mock model, in a scratch project with a scratch home.

They come only from the private npm prefix that SHELLSIFT_CLIENTS names; see CONTRIBUTING.md.
"""

import contextlib
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from mock_model import MockModel
from project import CONFIG

# No host approves this by itself. Only its output holds READ_OUTPUT.
READ = """echo "$(awk '{print toupper($1)}' b.txt)\""""
READ_OUTPUT = "DELTA"
WRITE = "touch marker"
DENY_RULE = {CONFIG: '[deny.touch]\nmessage = "not here"\n'}
ALLOW_RULE = {CONFIG: "[allow.touch]\n"}
PATIENCE = 120  # seconds


class Client:
    """`run` makes the model call the shell tool, and returns what the client told it of each call.

    Without a terminal, a call that needs a prompt is refused. With one, the run ends at the
    prompt, and the last result is PROMPTED.
    """

    PROMPTED = "(prompted)"
    host = program = tool = ""
    prompt = None  # text of the permission prompt, for a client that must run in a terminal
    answers = ()  # other questions on the screen, each with the keys that answer it
    mode = "default"  # how much it asks, where an option says so

    def __init__(self, project):
        if sys.platform == "win32":
            pytest.skip("the clients are driven with bash commands and POSIX paths")
        self.project = project
        prefix = os.environ.get("SHELLSIFT_CLIENTS", "")
        self.modules = Path(prefix, "node_modules").absolute()
        self.path = self.modules / ".bin" / self.program
        if not prefix or not self.path.exists():
            stop = pytest.fail if os.environ.get("SHELLSIFT_NO_SKIP") else pytest.skip
            stop(f"needs {self.program} in the npm prefix that SHELLSIFT_CLIENTS names")
        self.options = []
        self.model = None
        (project.root / "tmp").mkdir()

    @property
    def has_written(self):
        return (self.project.work / "marker").exists()

    def install(self, *options):
        done = self.project.cli("install", self.host, *options)
        assert done.returncode == 0, done.stderr

    def settings(self, name, more):
        """Add top-level keys to a JSON file."""
        path = self.project.path(name)
        present = json.loads(path.read_text()) if path.exists() else {}
        self.project.add({name: json.dumps(present | more)})

    def call(self, command):
        return {"command": command, "description": "a test"}

    def prepare(self, url):
        """Point the client at the model. Returns its arguments and its variables."""
        raise NotImplementedError

    def environ(self, url):
        # The mock is the proxy too, so whatever else a client would contact is refused.
        proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), url)
        return {
            **self.project.environ,
            **proxies,
            **dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1,localhost"),
            "TMPDIR": str(self.project.root / "tmp"),
            "SHELL": "/bin/bash",
            "TERM": "xterm-256color",
        }

    def run(self, *calls):
        calls = [self.call(call) if isinstance(call, str) else call for call in calls]
        self.model = MockModel(self.tool, calls)
        try:
            arguments, environ = self.prepare(self.model.url)
            words = [str(self.path), *arguments, *self.options]
            drive = self._in_terminal if self.prompt else self._headless
            return drive(words, self.environ(self.model.url) | environ)
        finally:
            self.model.close()

    def _headless(self, words, environ):
        done = subprocess.run(
            words,
            cwd=self.project.work,
            env=environ,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        assert self.model.is_done, done.stdout + done.stderr
        return self.model.results

    def _in_terminal(self, words, environ):
        def tmux(*arguments):
            line = ["tmux", "-S", "terminal", "-f", os.devnull, *arguments]
            options = {"cwd": self.project.root, "env": environ, "text": True}
            return subprocess.run(line, capture_output=True, check=False, **options).stdout

        line = f"{shlex.join(words)}; sleep {PATIENCE}"
        tmux("new-session", "-d", "-x", "180", "-y", "60", "-c", str(self.project.work), line)
        answers, sightings = dict(self.answers), 0
        deadline = time.monotonic() + PATIENCE
        try:
            while not self.model.is_done:
                screen = tmux("capture-pane", "-p")
                assert time.monotonic() < deadline, screen
                # A prompt may flash up while a hook is answering it.
                sightings = sightings + 1 if self.prompt in screen else 0
                if sightings == 10:
                    return [*self.model.results, self.PROMPTED]
                time.sleep(0.2)
                for question in [text for text in answers if text in screen]:
                    time.sleep(1)
                    tmux("send-keys", *answers.pop(question))
            return self.model.results
        finally:
            tmux("kill-server")
            self.stop_daemons()

    def stop_daemons(self):
        """End what the client left running."""


class ClaudeCode(Client):
    host, program, tool = "claude-code", "claude", "Bash"

    def prepare(self, url):
        return ["-p", "go", "--permission-mode", self.mode], {
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": "made-up",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }


class Codex(Client):
    host, program, tool = "codex", "codex", "exec_command"
    prompt = "Would you like to run"
    answers = (("Hooks need review", ("2", "Enter")),)

    def call(self, command):
        """Inside its sandbox Codex never prompts, so ask to leave it."""
        return {"cmd": command, "sandbox_permissions": "require_escalated", "justification": "test"}

    def prepare(self, url):
        config = f"""
            model = "mock"
            model_provider = "mock"
            approval_policy = "on-request"
            check_for_update_on_startup = false
            [model_providers.mock]
            name = "mock"
            base_url = "{url}/v1"
            wire_api = "responses"
            env_key = "MOCK_KEY"
            [projects."{self.project.work}"]
            trust_level = "trusted"
        """
        self.project.add({"~/.codex/config.toml": config})
        return ["go"], {"MOCK_KEY": "made-up"}

    def stop_daemons(self):
        for file in self.project.home.glob(".codex/app-server-daemon/*.pid"):
            with contextlib.suppress(ProcessLookupError):
                os.kill(json.loads(file.read_text())["pid"], signal.SIGKILL)


class Copilot(Client):
    host, program, tool = "copilot", "copilot", "bash"

    def prepare(self, url):
        self.project.add(
            {"~/.copilot/config.json": json.dumps({"trustedFolders": [str(self.project.work)]})}
        )
        return ["-p", "go"], {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_MODEL": "mock",
        }


class Qwen(Client):
    host, program, tool = "qwen", "qwen", "run_shell_command"
    prompt = "Yes, allow once"

    def prepare(self, url):
        self.settings(
            "~/.qwen/settings.json",
            {
                "security": {"auth": {"selectedType": "openai"}},
                "general": {"enableAutoUpdate": False},
                "privacy": {"usageStatisticsEnabled": False},
            },
        )
        return ["--approval-mode", self.mode, "-i", "go"], {
            "OPENAI_BASE_URL": f"{url}/v1",
            "OPENAI_API_KEY": "made-up",
            "OPENAI_MODEL": "mock",
        }


class Gemini(Client):
    host, program, tool = "gemini", "gemini", "run_shell_command"
    prompt = "Allow once"

    def prepare(self, url):
        self.settings(
            "~/.gemini/settings.json",
            {
                "security": {"auth": {"selectedType": "gemini-api-key"}},
                "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
                "privacy": {"usageStatisticsEnabled": False},
            },
        )
        self.settings("~/.gemini/trustedFolders.json", {str(self.project.work): "TRUST_FOLDER"})
        return ["--approval-mode", self.mode, "-m", "gemini-2.5-pro", "-i", "go"], {
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_API_KEY": "made-up",
        }


class OpenCode(Client):
    host, program, tool = "opencode", "opencode", "bash"
    prompt = "Permission required"
    permission = "ask"

    def prepare(self, url):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{url}/v1", "apiKey": "made-up"},
            "models": {"mock": {}},
        }
        self.settings(
            "~/.config/opencode/opencode.json",
            {
                "model": "mock/mock",
                "provider": {"mock": provider},
                "permission": {"bash": self.permission},
                "autoupdate": False,
            },
        )
        # It fetches its plugin package unless these say that it is there.
        wanted = {"dependencies": {"@opencode-ai/plugin": "*"}}
        self.settings("~/.config/opencode/package.json", wanted)
        self.settings("~/.config/opencode/package-lock.json", {"packages": {"": wanted}})
        self.project.add({"~/.config/opencode/node_modules/": ""})
        return ["--prompt", "go"], {"OPENCODE_DISABLE_MODELS_FETCH": "1"}
