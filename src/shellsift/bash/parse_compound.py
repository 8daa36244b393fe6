"""Parses groups, branches, loops, functions, `(( ))` and `[[ ]]`."""

from __future__ import annotations

from shellsift.bash import compounds, nodes, parse_dollar, parse_words
from shellsift.bash.nodes import Command, Literal, Text
from shellsift.bash.parse_words import ENDS
from shellsift.bash.parser import keep_open

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.nodes import Piece
    from shellsift.bash.parser import Parser
    from shellsift.values import Span

_UNARY = frozenset(f"-{letter}" for letter in "abcdefghknoprstuvwxzGLNORS")
_BINARY = frozenset(
    ("=", "==", "!=", "=~", "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-nt", "-ot", "-ef")
)


def compound(parser: Parser, keyword: str) -> Command:
    """The command that starts with `keyword`, or with `(` if there is none."""
    start = parser.position
    if parser.take("(("):
        parser.bash_only("`((`", start)
        return compounds.Calculation(parse_dollar.arithmetic(parser, "))"))
    if parser.take("("):
        return nodes.Subshell(_closed_by(parser, ")"))
    parser.position += len(keyword)
    if keyword in ("[[", "function"):
        parser.bash_only(f"`{keyword}`", start)
    if keyword == "{":
        return _closed_by(parser, "}")
    if keyword == "if":
        return _if(parser)
    if keyword == "for":
        return _for(parser)
    if keyword == "case":
        return _case(parser)
    if keyword == "function":
        return function(parser, _word(parser).span)
    if keyword == "[[":
        conditions: list[tuple[str, list[Text]]] = []
        _conditions(parser, conditions)
        parser.expect("]]")
        return compounds.Test(parser.span(start), conditions)
    condition = _closed_by(parser, "do")
    if keyword == "until":
        condition = nodes.Pipeline([condition], negated=True)
    return compounds.While(condition, _closed_by(parser, "done"))


def _closed_by(parser: Parser, closer: str) -> Command:
    body = parser.commands_until()
    parser.expect(closer)
    return body


def _word(parser: Parser) -> Text:
    if parser.blanks() in ENDS and not parser.text.startswith(("<(", ">("), parser.position):
        parser.unexpected("a word")
    return parse_words.word(parser)


def _if(parser: Parser) -> compounds.If:
    branches = [(_closed_by(parser, "then"), parser.commands_until())]
    while parser.take("elif"):
        branches.append((_closed_by(parser, "then"), parser.commands_until()))
    otherwise = parser.commands_until() if parser.take("else") else nodes.List([])
    parser.expect("fi")
    return compounds.If(branches, otherwise)


def _for(parser: Parser) -> Command:
    parser.blanks()
    start, name = parser.position, parser.keyword()
    if parser.take("(("):
        parser.bash_only("`((`", start)
        first, condition, step = (
            compounds.Calculation(parse_dollar.arithmetic(parser, end)) for end in (";", ";", "))")
        )
        if any(isinstance(p, Literal) and ";" in p.text for p in step.expression.pieces):
            parser.fail("`for ((` takes three expressions", start)
        return nodes.List([first, compounds.While(condition, _loop_body(parser), step)])
    if not (name.isidentifier() and name.isascii()):
        parser.unexpected("a variable's name")
    parser.position += len(name)
    span = parser.span(start)
    items = [Text(span, None, [nodes.Parameter("@", span, quoted=True, braced=True)])]
    parser.newlines()
    if parser.take("in"):
        items = []
        while parser.blanks() not in ";\n":
            items.append(_word(parser))
    return compounds.For(name, span, items, _loop_body(parser))


def _loop_body(parser: Parser) -> Command:
    if parser.blanks() == ";":
        parser.position += 1
    parser.newlines()
    parser.expect("do")
    return _closed_by(parser, "done")


def _case(parser: Parser) -> compounds.Case:
    subject = _word(parser)
    parser.newlines()
    parser.expect("in")
    arms = []
    falls_through = False
    while parser.newlines() and not parser.take("esac"):
        parser.take("(")
        patterns = [_word(parser)]
        while parser.blanks() == "|":
            parser.position += 1
            patterns.append(_word(parser))
        parser.expect(")")
        arms.append((patterns, parser.commands_until(optional=True)))
        if parser.take(";;&") or parser.take(";&"):
            falls_through = True
        elif not parser.take(";;"):
            parser.expect("esac")
            break
    return compounds.Case(subject, arms, falls_through)


def function(parser: Parser, span: Span) -> compounds.Function:
    """The rest of a definition, after its name at `span`."""
    start = span[0] - parser.offset
    name = parser.text[start : span[1] - parser.offset]
    if parser.blanks() == "(":
        parser.position += 1
        if parser.blanks() != ")":
            parser.fail("`(` after a word is a syntax error or a pattern that is not modelled")
        parser.position += 1
    if any(char in name for char in "'\"\\$`(*?[{~="):
        parser.fail("this function's name is not modelled", start)
    if parser.newlines() != "(" and parser.keyword() != "{":
        parser.unexpected("`{`")
    body = parser.command(parser.keyword())
    for descriptor in "01":  # it may be called in a pipeline
        keep_open(body, descriptor)
    return compounds.Function(name, span, body)


def _conditions(parser: Parser, found: list[tuple[str, list[Text]]]) -> None:
    """Conditions joined by `&&` and `||`. The walk expands them all, so their logic is dropped."""
    parser.descend()
    while True:
        while parser.newlines() == "!" and parser.take("!"):
            pass
        if parser.take("("):
            _conditions(parser, found)
            parser.expect(")")
        else:
            found.append(_condition(parser))
        parser.newlines()
        if not (parser.take("&&") or parser.take("||")):
            break
    parser.depth -= 1


def _condition(parser: Parser) -> tuple[str, list[Text]]:
    operator = parser.keyword()
    if operator in _UNARY:
        parser.position += len(operator)
        return operator, [_operand(parser)]
    left = _operand(parser)
    char = parser.blanks()
    operator = char if char in "<>" else parser.keyword()
    if char in "<>" and parser.text[parser.position + 1] in "(<>&|":
        parser.unexpected()
    if operator not in _BINARY and char not in "<>":
        return "-n", [left]
    parser.position += len(operator)
    return operator, [left, _pattern(parser, operator) if "=" in operator else _operand(parser)]


def _operand(parser: Parser) -> Text:
    if parser.blanks() in ENDS or parser.keyword() == "]]":
        parser.unexpected("an operand")
    return parse_words.word(parser)


def _pattern(parser: Parser, operator: str) -> Text:
    """A pattern or regular expression, in which parentheses group."""
    text = parser.text
    if parser.blanks() in ";&|<>)\n\0" or parser.keyword() == "]]":
        parser.unexpected("a pattern")
    start, depth = parser.position, 0
    pieces: list[Piece] = []
    while True:
        if parse_words.unquoted(parser, pieces):
            continue
        char, follower = text[parser.position], text[parser.position + 1]
        is_inner = char in ") \t|" if depth else char == "|" and follower != "|"
        if char != "(" and not is_inner:
            break
        if text.startswith(("(#", " ]]", "\t]]"), parser.position) or text[start] == "=":
            parser.fail("shells disagree on this pattern")  # zsh's `(#q` runs code
        is_bare = char == "(" and operator != "=~" and text[parser.position - 1] not in "?*+@!"
        if is_bare and parser.substituting:
            parser.fail("bash refuses this pattern inside a substitution")
        depth += (char == "(") - (char == ")")
        pieces.append(Literal(char, False))
        parser.position += 1
    if depth:
        parser.unexpected("`)`")
    return Text(parser.span(start), None, pieces)
