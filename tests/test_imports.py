"""The packages import each other in one direction, as docs/architecture.md lists them."""

import ast
from pathlib import Path

import pytest

import shellsift

PACKAGE = Path(shellsift.__file__).parent
ANALYSIS = {"bash", "programs", "languages"}
ABOVE = {"hosts", "cli", "replay", "advice", "engine"}
FORBIDDEN = {
    "bash": ABOVE | {"programs", "languages", "policy", "dispatch"},
    "programs": ABOVE | {"bash", "policy", "dispatch"},
    "languages": ABOVE | {"policy", "dispatch"},
    "policy": ABOVE | {"bash", "languages", "dispatch"},
    "hosts": ANALYSIS | {"cli", "replay", "dispatch"},
    "advice": {"bash", "languages", "cli", "replay"},
    "replay": {"bash", "languages", "cli"},
    "dispatch": ABOVE | {"policy"},
    **dict.fromkeys(("effects", "values", "shapes", "call", "disk"), ANALYSIS | ABOVE | {"policy"}),
}


def used_by(path):
    """The packages that a file imports, also by name through `lazy.imported`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        names = []
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names = [node.value]
        yield from (name.split(".")[1] for name in names if name.startswith("shellsift."))


@pytest.mark.parametrize("name", FORBIDDEN)
def test_imports_run_one_way(name):
    files = [*PACKAGE.glob(f"{name}/**/*.py"), *PACKAGE.glob(f"{name}.py")]
    assert files
    imports = {(file.name, used) for file in files for used in used_by(file)}
    wrong = {pair for pair in imports if pair[1] in FORBIDDEN[name]}
    assert wrong <= {("launcher.py", "cli")}  # a script, which starts the program


def test_no_language_imports_a_programs_code():
    """The other shells describe their own commands with the specs' roles, and share only those."""
    for file in PACKAGE.glob("languages/**/*.py"):
        assert "programs.handlers" not in file.read_text(encoding="utf-8"), file


def test_only_the_command_line_prints():
    for file in PACKAGE.rglob("*.py"):
        calls = (n.func for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Call))
        prints = any(isinstance(call, ast.Name) and call.id == "print" for call in calls)
        assert not prints or "cli" in file.relative_to(PACKAGE).parts, file
