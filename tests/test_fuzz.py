"""A seeded slice of the fuzzer finds nothing, and finds each fault that is planted in the walk."""

import pytest

from shellsift.bash import arithmetic, compounds, expansion, nodes, parse_heredoc, script
from shellsift.bash.state import A_NUMBER, State
from shellsift.values import NOTHING
from tools.fuzz.campaign import MODES, Campaign


def only_the_body(shell, node, state, call):
    return shell.run(node.body, state, call)


def branch_is_skipped(shell, node, state, call):
    return state, state, NOTHING


def all_text_is_quoted(parser, read=parse_heredoc.delimiter):
    text = read(parser)
    return nodes.Text(text.span, text.plain, [nodes.Literal(text.plain, True)])


def handled_by(kind, handler):
    return script, "_HANDLERS", script._HANDLERS | {kind: handler}


PLANTED = {
    "a subshell keeps its changes": ("words", handled_by(nodes.Subshell, only_the_body)),
    "a group's redirects are ignored": ("grammar", handled_by(nodes.Redirected, only_the_body)),
    "case is not entered": ("hiding", handled_by(compounds.Case, branch_is_skipped)),
    "branches are not merged": ("words", (State, "merged", lambda self, other: self)),
    "arithmetic is not checked": ("words", (arithmetic, "check", lambda *_: (A_NUMBER,))),
    "here-documents do not expand": ("hiding", (parse_heredoc, "delimiter", all_text_is_quoted)),
    "variables are not split": ("words", (expansion, "split_blanks", lambda text: [text])),
}


@pytest.fixture
def campaign(require, tmp_path):
    for program in ("bwrap", "bash", "zsh", "dash"):
        require(program)
    with Campaign(tmp_path, seed=0) as started:
        yield started


def test_the_real_shells_agree(campaign):
    assert [fault for mode in MODES for fault in campaign.faults(mode, 100)] == []
    assert campaign.counts["approved"] > 80
    assert campaign.counts["words compared"] > 30


@pytest.mark.parametrize("command", ['x=; show "$(printf "%s\\n" "$x" y)#"', "show ~\\-"])
def test_words_that_no_verdict_tells_apart(campaign, command):
    assert campaign.check("words", command, "bash") is None


def test_a_write_to_tmp_is_seen(campaign):
    assert campaign._run("bash", "touch /tmp/m").changed
    assert not campaign._run("bash", "sort <<<a; test ! -e /tmp/m").changed


@pytest.mark.parametrize("shell", ["bash", "zsh", "dash"])
def test_jobs_that_run_at_once_keep_their_words_apart(campaign, shell):
    run = campaign._run(shell, "for i in $(seq 30); do show 'a\nb' c & echo noise; done; wait")
    assert run.shown == [["a\nb", "c"]] * 30


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found(name, campaign, monkeypatch):
    mode, patch = PLANTED[name]
    with monkeypatch.context() as planted:
        planted.setattr(*patch)
        fault = next(campaign.faults(mode, 20_000))
    assert not fault.kind.startswith("raises")
    assert campaign.check(mode, fault.command, fault.language) is None
