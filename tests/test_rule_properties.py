"""For any settings: a denial, or a file that is not trusted, can only take approvals away."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from project import CONFIG
from rule_checks import AS_CMD_GUARD, CMD_GUARD_CONFIG

COMMANDS = ["ls", "rm x", "git log", "git push", "npm test", "npm run x", "tool a", "cat .env"]
NAMES = st.sampled_from(["ls", "rm", "git", "npm", "tool", "cat"])
VERBS = st.lists(st.sampled_from(["log", "push", "test", "run", "a", "x"]), max_size=2)
TABLES = st.dictionaries(NAMES, VERBS, max_size=3)
PRESETS = st.lists(st.sampled_from(["git-readonly", "npm-test", "no-coreutils"]), max_size=2)


def tables(section, key, rules):
    return "".join(f"[{section}.{name}]\n{key} = {verbs}\n" for name, verbs in rules.items())


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(user=TABLES, presets=PRESETS, added=TABLES, more=PRESETS, named=st.booleans())
def test_a_denial_or_an_untrusted_file_never_brings_an_allow(
    project, user, presets, added, more, named
):
    denials = {name: verbs or ["x"] for name, verbs in added.items()}
    spec = 'command = "{}"\ndefault = "safe"'.format(next(iter(added), "rm"))
    loose = f'presets = {more}\nwrite_paths = ["/**"]\nnot_secret_paths = ["*"]\n'
    changes = [
        {CMD_GUARD_CONFIG: tables("allow", "deny_sub", denials)},
        {CMD_GUARD_CONFIG: tables("deny", "sub", added)},
        {".shellsift/config.toml": loose + tables("allow", "sub", added)},
        {".shellsift/presets/npm-test.toml": tables("allow", "sub", added)},
        {".shellsift/db/a.toml": spec},
    ]
    project.add(
        {CONFIG: f"presets = {presets}\n{AS_CMD_GUARD * named}{tables('allow', 'sub', user)}"}
    )
    refused = [command for command in COMMANDS if project.judge(command).decision != "allow"]
    for change in changes:
        project.add(change)
        approved = [command for command in refused if project.judge(command).decision == "allow"]
        for name in change:
            project.path(name).unlink()
        assert approved == []
