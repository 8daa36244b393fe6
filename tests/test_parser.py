"""The bash parser: what it builds, what it refuses, and that real bash agrees."""

import subprocess

import pytest
import verdict_data

from shellsift.bash import nodes
from shellsift.bash.expansion import literal
from shellsift.bash.parser import ParseError, Parser

BROKEN = [
    "ls |", "| ls", "ls &&", "ls ;;", "; ls", "ls & ;", "(ls", "ls)", "()", "{ ls }", "{ }", "ls >",
    "ls > > a", "echo 'a", 'echo "a', "echo `a", "echo $(a", "echo ${a", "echo $'a", "echo $((1",
    "if ls; fi", "if ls; then fi", "while ls; done", "for x in a do ls; done", "case a in a) ls",
    "done", "f() ls", "x=(a", "echo a(b)", "(ls) ls", "ls | ! ls",
    '"${x+\\\n',
]  # fmt: skip
NOT_MODELLED = [
    "echo $[1]", "echo ${!x}", "echo ${x@Q}", "ls {fd}>a", "x=([1]=a)", "cat <<E\na",
    "cat <<$x\n$x", "((ls); ls)", "ls \\",
]  # fmt: skip
DISPUTED = ["ls 10>&1", "echo a}", "echo $x[y]", "echo $=x", "ec\\\nho", 'echo $"a"']
ONLY_BASH = [
    "[[ a ]]",
    "((1))",
    "x=(a)",
    "cat <<<a",
    "cat <(ls)",
    "ls |& ls",
    "echo $'a'",
    "time ls",
]


def parse(text, portable=False):
    parser = Parser(text, portable)
    return parser.script(), parser.doubts


def only(text):
    (command,), doubts = parse(text)
    assert not doubts
    return command


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("a'b c'\"d\"", "ab cd"), (r"a\ b\'", "a b'"), (r'"\$\a\\"', "$\\a\\"), ("''", ""),
        (r"$'a\tb\x41\101\''", "a\tbAA'"), ('"a\\\nb"', "ab"), ("a#b", "a#b"), ("{}", "{}"),
        ("'*'", "*"), ("a$", "a$"), ("*", None), ("~", None), ("{a,b}", None), ('"$a"', None),
    ],
)  # fmt: skip
def test_a_word_that_does_not_expand_has_its_value(typed, value):
    assert literal(only(f"echo {typed}").words[1]) == value


def test_spans_cover_the_text_as_typed():
    text = "A=1 ls  'a b' 2> \"x\" # c"
    command = only(text)
    found = (command, *command.assignments, *command.words, *command.redirects)
    spelt = [text[slice(*node.span)] for node in found]
    assert spelt == ["A=1 ls  'a b' 2> \"x\"", "A=1", "ls", "'a b'", '2> "x"']


def test_pipes_bind_tighter_than_chains_and_chains_than_jobs():
    job, last = only("a | b && ! c & d").items
    assert job.background
    assert len(job.body.first.stages) == 2
    assert job.body.rest[0][1].negated
    assert last.words[0].text == "d"


def test_here_documents_follow_their_line_in_order():
    first, second = only("cat <<'A' | cat <<-B\n$a\nA\n\t$b\n\tB").stages
    assert first.redirects[0].target.plain == "$a\n"
    assert isinstance(second.redirects[-1].target.pieces[0], nodes.Parameter)


def test_a_reserved_word_counts_only_at_the_start():
    assert [word.text for word in only("'if' then { fi").words] == ["if", "then", "{", "fi"]


@pytest.mark.parametrize("text", BROKEN + NOT_MODELLED)
def test_it_refuses(text):
    with pytest.raises(ParseError):
        parse(text)


@pytest.mark.parametrize("text", DISPUTED)
def test_it_doubts_what_zsh_reads_otherwise(text):
    assert parse(text)[1]


@pytest.mark.parametrize("text", ONLY_BASH)
def test_it_doubts_what_dash_lacks_only_for_sh(text):
    assert parse(text, portable=True)[1]
    assert not parse(text)[1]


def test_an_error_says_where(shared_project):
    assert "line 2, column 6" in shared_project.judge("ls\necho 'a").reason


def test_bash_agrees(require):
    def accepts(text):
        line = [require("bash"), "-n", "-c", "--", text]
        return subprocess.run(line, capture_output=True, check=False).returncode == 0

    cases = verdict_data.cases(verdict_data.HERE / "composition" / "constructs.toml")
    approved = [case["input"] for case in cases if case["expect"] == "safe"]
    assert [text for text in BROKEN if accepts(text)] == []
    assert [text for text in approved if not accepts(text)] == []
