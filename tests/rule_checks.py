"""Judges commands under a config, for the tests of rules."""

from project import CONFIG

CMD_GUARD_CONFIG = "~/.claude/cmd-guard/config.toml"
AS_CMD_GUARD = 'approve_safe = false\nunmatched = "ask"\n'


def decisions(project, config, commands, path=CONFIG):
    project.add({path: config})
    results = {command: project.judge(command) for command in commands}
    assert not any(result.problems for result in results.values())
    return {command: result.decision for command, result in results.items()}


def assert_decisions(project, config, table, path=CONFIG):
    """`config` has no mistake, and each command in `table` gets the decision beside it."""
    assert decisions(project, config, table, path) == table


def assert_approves(project, config, approved=(), refused=()):
    """The same where it does not matter how a command is refused."""
    found = decisions(project, config, [*approved, *refused])
    assert [command for command in found if found[command] == "allow"] == list(approved)
