"""GraphQL documents, as `gh api graphql` and `glab api graphql` send them.

Only a mutation changes anything, and an operation's kind is its first word. So it is enough to
find where each definition starts, which takes exact strings, comments and brackets.
"""

from __future__ import annotations

from shellsift.languages.scanner import DIGITS, LETTERS, NAME, Refusal, Scanner
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.call import Call
    from shellsift.values import Stream

_IGNORED = frozenset(" \t\r\n,")
_PUNCTUATION = frozenset("!$&.:=@|+-")
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_READING = ("{", "query", "fragment")
# GitLab returns the values of CI variables and access tokens to a query.
_SECRET_FIELDS = ("civariables", "manualvariables", "token", "secret", "password")


def judge(text: str, call: Call) -> Stream:
    try:
        _judge_tokens(_tokens(Scanner(text)), call)
    except Refusal as refusal:
        refusal.record(call, "GraphQL")
    return UNKNOWN


def _judge_tokens(tokens: Iterator[tuple[str, int]], call: Call) -> None:
    closers: list[str] = []
    in_definition = False
    start = 0
    for token, start in tokens:
        at = Word(token, (start, start + len(token)))
        if not in_definition and token == "mutation":
            call.changes("sends a GraphQL mutation", at)
        elif not in_definition and token not in _READING:
            raise Refusal("a definition that is not a query or a fragment", start)
        in_definition = True
        if token in _CLOSERS:
            closers.append(_CLOSERS[token])
        elif token in _CLOSERS.values():
            if not closers or closers.pop() != token:
                raise Refusal("brackets that do not match", start)
            in_definition = bool(closers) or token != "}"
        elif closers[-1:] == ["}"] and token.lower().endswith(_SECRET_FIELDS):
            call.discloses(f"the field {token} may hold a credential", at)
    if in_definition:
        raise Refusal("an unfinished definition", start)


def _tokens(scanner: Scanner) -> Iterator[tuple[str, int]]:
    """Each token and where it starts. A string is just its opening quote."""
    while True:
        scanner.run_of(_IGNORED)
        start, char = scanner.position, scanner.take()
        if not char:
            return
        if char == "#":
            scanner.comment()
        elif char in LETTERS or char in DIGITS:
            yield char + scanner.run_of(NAME), start
        elif char == '"':
            _skip_string(scanner)
            yield char, start
        elif char in _PUNCTUATION or char in "{}()[]":
            yield char, start
        else:
            raise scanner.refusal(f"the character {char!r}")


def _skip_string(scanner: Scanner) -> None:
    if scanner.accept('""'):
        while not scanner.accept('"""'):
            if not scanner.accept('\\"""') and not scanner.take():
                raise scanner.refusal("an unclosed string")
        if scanner.peek() == '"':  # servers differ on which three quotes close it
            raise scanner.refusal("a string whose end is not certain")
        return
    while (char := scanner.take()) != '"':
        if not char or (char == "\\" and not scanner.take()):
            raise scanner.refusal("an unclosed string")
