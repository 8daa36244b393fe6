"""Every kind of node that the parser can make is walked, and every builtin can be found."""

import pytest

from shellsift.bash import builtins, compounds, nodes
from shellsift.bash.parser import Parser

# Each hides a write in the node, or in a word of it.
EXAMPLES = {
    nodes.Simple: "touch m",
    nodes.Declaration: "export x=$(touch m)",
    nodes.Pipeline: "ls | touch m",
    nodes.Chain: "ls && touch m",
    nodes.List: "ls; touch m",
    nodes.Subshell: "(touch m)",
    nodes.Redirected: "{ ls; } > m",
    compounds.If: "if ls; then touch m; fi",
    compounds.For: "for x in a; do touch m; done",
    compounds.While: "while ls; do touch m; done",
    compounds.Case: "case a in a) touch m;; esac",
    compounds.Function: "f() { touch m; }",
    compounds.Test: "[[ $(touch m) ]]",
    compounds.Calculation: "(( $(touch m) ))",
    nodes.Literal: "'touch'",
    nodes.Parameter: "${x:-$(touch m)}",
    nodes.Substitution: "$(touch m)",
    nodes.Arithmetic: "$(( $(touch m) ))",
}


@pytest.mark.parametrize("kind", nodes.Command.__subclasses__())
def test_each_command_is_walked(kind, shared_project):
    assert type(Parser(EXAMPLES[kind], portable=False).script()[0]) is kind
    assert shared_project.judge(EXAMPLES[kind]).classification == "write"


@pytest.mark.parametrize("kind", nodes.Piece.__subclasses__())
def test_each_piece_is_expanded(kind, shared_project):
    command = f"{EXAMPLES[kind]}$(:) m"
    assert type(Parser(command, portable=False).script()[0].words[0].pieces[0]) is kind
    assert shared_project.judge(command).classification == "write"


def test_each_builtin_has_its_handler():
    assert all(callable(builtins.handler(name)) for name in builtins.names())
