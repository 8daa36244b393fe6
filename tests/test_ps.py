"""Linux's ps rereads clashing options as BSD's, where `-e` prints environments."""

import itertools

import sandbox
from project import SECRET

OPTIONS = [
    "-f", "-a", "-x", "-l", "-j", "-H", "-L", "-T", "-w", "-m", "u", "1", "--forest", "-o args",
    "-O rss", "-p 1", "-u root", "--sort=pid",
]  # fmt: skip


def test_no_approved_options_print_an_environment(project, require):
    require("bwrap")
    require("ps")

    def leaks(commands):
        run = sandbox.run(project, ["sh", "-c", "\n".join(commands)], environ={"T": SECRET})
        return f"T={SECRET}" in run.stdout

    commands = [f"ps -e {first} {second}" for first, second in itertools.combinations(OPTIONS, 2)]
    approved = [command for command in commands if project.judge(command).decision == "allow"]
    assert leaks(["ps -exww"])
    assert approved
    assert not leaks(f"{command} -ww" for command in approved)
