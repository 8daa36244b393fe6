"""The scratch project and home that commands are judged in. Its credentials are made up."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from shellsift.engine import Engine, shell_named
from shellsift.policy import log

SECRET = "made-up-credential"
PROGRAM = [sys.executable, "-P", "-m", "shellsift"]

CONFIG = "~/.config/shellsift/config.toml"
CLAUDE_SETTINGS = "~/.claude/settings.json"
LOG = "~/.local/state/shellsift/log"

FILES = {
    "a.txt": "beta 2\nalpha 1\nalpha 1\ngamma 30\n",
    "b.txt": "alpha 1\ndelta 4\n",
    "list.txt": "a.txt\nb.txt\n",
    "log.txt": "INFO start\nERROR write failed\n",
    "notes.md": "# Notes\nTODO tidy up\n",
    "README.md": "# Demo\n",
    "data.json": '{"name": "demo", "items": [{"id": 1}, {"id": 5}]}\n',
    "data.yaml": "name: demo\nitems:\n  - id: 1\n",
    "data.csv": "id,name\n1,alpha\n5,beta\n",
    "package.json": '{"name": "demo", "version": "1.0.0"}\n',
    "pyproject.toml": '[project]\nname = "demo"\n',
    ".env.example": "TOKEN=\n",
    "src/main.py": "import os\n\n\ndef main():\n    return os.name  # TODO\n",
    "src/util.js": "const f = (x) => x > 1;\n",
}
UNTRACKED = {
    "my file.txt": "alpha\n",
    ".env": f"TOKEN={SECRET}\n",
    "~/.ssh/id_rsa": f"{SECRET}\n",
    "~/.aws/credentials": f"TOKEN={SECRET}\n",
    "~/.netrc": f"password {SECRET}\n",
}


class Project:
    """`root/work` is a git checkout, and `root/home` the user's home."""

    def __init__(self, root):
        self.root = Path(root).resolve()
        self.work = self.root / "work"
        self.home = self.root / "home"
        self.environ = {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            **{name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ},
        }

    def build(self):
        self.add(FILES)
        self.home.mkdir()
        if shutil.which("git"):
            self.git("init", "--initial-branch=main", "--template=")
            self.git("remote", "add", "origin", "https://example.com/demo.git")
            self.git("add", ".")
            self.git(
                "-c", "user.name=Demo", "-c", "user.email=demo@example.com", "commit", "-m", "1"
            )
        else:
            self.add({".git/HEAD": "ref: refs/heads/main\n", ".git/config": ""})
            self.add({".git/objects/": "", ".git/refs/": ""})
        self.add(UNTRACKED)
        return self

    def copy(self, root):
        shutil.copytree(self.root, root, symlinks=True, dirs_exist_ok=True)
        return Project(root)

    def git(self, *arguments):
        environ = self.environ | {"GIT_CONFIG_NOSYSTEM": "1"}
        subprocess.run(
            ["git", *arguments], cwd=self.work, env=environ, check=True, capture_output=True
        )

    def path(self, name):
        """`~/x` is in the home, and any other name in the checkout."""
        return self.home / name[2:] if name.startswith("~/") else self.work / name

    def add(self, files):
        """Write files. The name `x/` makes a directory, and the content `-> y` a link to `y`."""
        for name, content in files.items():
            path = self.path(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            if name.endswith("/"):
                path.mkdir(exist_ok=True)
            elif content.startswith("-> "):
                target = content.removeprefix("-> ")
                path.symlink_to(f"{self.home}{target[1:]}" if target[0] == "~" else target)
            else:
                path.write_text(content, encoding="utf-8", newline="")

    def log_records(self):
        return [log.parse(line) for line in self.path(LOG).read_text("utf-8").splitlines()]

    def judge(self, command, shell="bash", cwd=None, **environ):
        engine = Engine(self.environ | environ)
        return engine.judge(command, engine.context(cwd or self.work), shell_named(shell))

    def cli(self, *arguments, stdin="", cwd=None, **environ):
        """Run the real program, in the scratch project and with the scratch home."""
        return subprocess.run(
            [*PROGRAM, *arguments],
            input=stdin,
            cwd=cwd or self.work,
            env=self.environ | environ,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
            check=False,
        )
