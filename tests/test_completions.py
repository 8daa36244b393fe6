"""The real shells take the scripts that `shellsift completions` prints."""

import os
import shlex
import subprocess

import pytest
from terminal import run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX paths")

# The code that asks each shell to complete a line.
ASKING = {
    "bash": "source {script}; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1));"
    '_shtab_shellsift; echo "${{COMPREPLY[@]}}"',
    "fish": "source {script}; complete -C '{line}'",
}


@pytest.mark.parametrize("shell", ASKING)
@pytest.mark.parametrize(
    ("line", "completion"),
    [
        ("shellsift rep", "replay"),
        ("shellsift replay --si", "--since"),
        ("shellsift replay data.j", "data.json"),
        ("shellsift log --decision de", "deny"),
    ],
)
def test_a_line_is_completed(project, require, shell, line, completion):
    script = project.root / "completions"
    script.write_text(run(project, "completions", shell).out)
    code = ASKING[shell].format(script=shlex.quote(str(script)), line=line)
    options = {"cwd": project.work, "env": project.environ, "text": True}
    assert subprocess.check_output([require(shell), "-c", code], **options).split()[0] == completion


def test_zsh_takes_its_completions(project, require):
    project.add({"~/.zfunc/_shellsift": run(project, "completions", "zsh").out})
    code = "zsh -n ~/.zfunc/_shellsift && fpath+=~/.zfunc && autoload compinit && compinit -uD"
    line = [require("zsh"), "-fc", f"{code} && print $_comps[shellsift]"]
    assert subprocess.check_output(line, env=project.environ, text=True) == "_shellsift\n"
