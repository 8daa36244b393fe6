"""The commands and settings that are timed."""

import json
import random
import re
import tomllib
from pathlib import Path

TESTS = Path(__file__).parent.parent / "tests"

# Each group is the verdict tests' commands that fit its pattern.
GROUPS = {
    "git": r"^git ",
    "aws": r"^aws ",
    "kubectl": r"^kubectl ",
    "sed": r"^sed ",
    "awk": r"^awk ",
    "jq": r"^jq ",
    "SQL": r"^(sqlite3|psql|mysql) .*(?i:select)",
    "Python": r"^python3 -c",
    "JavaScript": r"^node -[ep]",
    "PowerShell": r"^(pwsh|powershell)",
    "Nushell": r"^nu(\.exe)? -c",
    "cmd": r"^cmd(\.exe)? /",
}
LARGE = {
    "100 KB here-document": "cat <<EOF\n" + "a line of text, $HOME\n" * 4500 + "EOF",
    "1,000-stage pipeline": " | ".join(["cat a.txt", *["sort -u"] * 999]),
    "500 lines of Python": "python3 - <<'EOF'\n" + "print(len('a'.split()))\n" * 500 + "EOF",
}
PRESETS = [
    "git-readonly", "git-commit", "cargo-build", "cargo-test", "npm-build", "npm-test", "go-test",
    "pytest", "uv", "make",
]  # fmt: skip


def from_tests() -> list[str]:
    files = sorted(TESTS.glob("*/**/*.toml"))
    cases = (case for f in files for case in tomllib.loads(f.read_text("utf-8")).get("tests", ()))
    return [case["input"] for case in cases if "shell" not in case and "\0" not in case["input"]]


def from_file(path: Path, project: Path) -> list[str]:
    """JSON Lines of {"command", "cwd"?}. Each command's directory becomes the scratch project."""
    commands = []
    for line in path.read_bytes().splitlines():
        case = json.loads(line)
        cwd = case.get("cwd") or ""
        commands.append(case["command"].replace(cwd, str(project)) if cwd[1:] else case["command"])
    return commands


def sample(commands: list[str], count: int, pattern: str = "") -> list[str]:
    fitting = [command for command in commands if re.search(pattern, command)]
    return random.Random(0).choices(fitting, k=count)


def settings() -> dict[str, str]:
    """Ten presets, 200 rules of Claude Code's, and a project's config."""
    permissions = {
        "allow": [f"Bash(tool{n} run:*)" for n in range(150)],
        "ask": [f"Bash(git verb{n} *)" for n in range(10)],
        "deny": [f"Bash(danger{n}:*)" for n in range(25)]
        + [f"Read(./private{n}/**)" for n in range(10)]
        + [f"Edit(./vendor{n}/**)" for n in range(5)],
    }
    return {
        "~/.config/shellsift/config.toml": f"presets = {PRESETS}",
        "~/.claude/settings.json": json.dumps({"permissions": permissions}),
        ".shellsift/config.toml": '[allow.git]\ndeny_sub = ["push"]\n[allow.just]\nsub = ["test"]',
    }
