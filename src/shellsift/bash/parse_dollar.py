"""Parses what starts with `$` or a backquote, and process substitutions."""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash import nodes, parse_words
from shellsift.bash.nodes import Literal, Parameter, Piece, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.parser import Parser

_DIGITS = frozenset("0123456789")
_NAME_CHARACTERS = _DIGITS.union("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
_SPECIAL = "@*#?$!-"
_ZSH_MODIFIERS = "aAcefghlPqQrsStuwx&"
_OPERATORS = (
    ":-", ":=", ":+", ":?", "-", "=", "+", "?", "##", "#", "%%", "%", "//", "/#", "/%", "/", "^^",
    "^", ",,", ",", ":",
)  # fmt: skip
_ESCAPES = dict(zip("abeEfnrtv\\'\"?", "\a\b\x1b\x1b\f\n\r\t\v\\'\"?", strict=True))


def expansion(parser: Parser, quoted: bool) -> Piece:
    parser.descend()
    piece = _expansion(parser, quoted)
    parser.depth -= 1
    return piece


def _expansion(parser: Parser, quoted: bool) -> Piece:
    text, start = parser.text, parser.position
    first, second = text[start], text[start + 1]
    if first == "`":
        return _backquoted(parser, quoted)
    if second == "(":
        if first == "$" and text[start + 2] == "(":
            parser.position += 3
            return nodes.Arithmetic(arithmetic(parser, "))"))
        return _substitution(parser, quoted)
    if second == "{":
        return _braced(parser, quoted)
    if second == "'" and not quoted:
        return _escaped_string(parser)
    if second == "[":
        parser.fail("`$[` is not modelled")
    parser.position += 1
    name = _name(parser, braced=False)
    follower = text[parser.position]
    if text.startswith("\\\n", parser.position) and text[parser.position + 2] not in ' \t\n"':
        parser.doubt("a line break inside an expansion", start)
    if name:
        return _bare(parser, name, start, quoted)
    is_flag = follower in "=~^" or (
        follower == "+" and text[parser.position + 1] not in " \t\n\"'/\0"
    )
    if is_flag or follower.isalnum() or (follower == '"' and not quoted):
        parser.doubt(f"`${follower}`", start)
    return Literal("$", quoted)


def _name(parser: Parser, *, braced: bool) -> str:
    text, start = parser.text, parser.position
    end = start + (text[start] in _SPECIAL or text[start] in _DIGITS)
    if end == start or (braced and text[start] in _DIGITS):
        allowed = _DIGITS if end > start else _NAME_CHARACTERS
        while text[end] in allowed:
            end += 1
    parser.position = end
    return text[start:end]


def _bare(parser: Parser, name: str, start: int, quoted: bool) -> Parameter:
    """`$name`. Zsh reads on where bash stops."""
    parameter = Parameter(name, parser.span(start), quoted, braced=False)
    ahead = parser.text[parser.position : parser.position + 12]
    if ahead[0] == "[":
        parameter.zsh_differs = True
        if "]" not in ahead or ahead[1:].partition("]")[0].strip("-,0123456789"):
            parser.doubt("a bracket after a variable", start)
    elif ahead[0] == ":":
        modifiers = ahead.partition("/")[0]
        parameter.zsh_differs = ahead[1] in _ZSH_MODIFIERS
        if ahead[1] in "FW" or (parameter.zsh_differs and "F" in modifiers):
            parser.doubt("a colon after a variable", start)  # `:F` evaluates arithmetic
    elif name == "$" and ahead[0] in ("({" if quoted else "({'"):
        parser.doubt("which `$` starts an expansion", start)
    elif name == "#" and (ahead[0] in _NAME_CHARACTERS or ahead[0] in "{$"):
        parser.doubt("a name after `$#`", start)
    else:
        longer = ahead[0].isdigit() if name.isdigit() else not ahead[0].isascii()
        parameter.zsh_differs = longer and ahead[0].isalnum()
    return parameter


def _braced(parser: Parser, quoted: bool) -> Parameter:
    text, start = parser.text, parser.position
    parser.position += 2
    sign = text[parser.position] if text[parser.position + 1] != "}" else ""
    operator = {"#": "length", "!": "keys"}.get(sign, "")
    parser.position += bool(operator)
    parameter = Parameter(_name(parser, braced=True), (0, 0), quoted, braced=True)
    if parameter.name.isidentifier() and text[parser.position] == "[":
        parser.bash_only("arrays", start)
        parameter.subscript = subscript(parser)
    if operator == "keys" and not (parameter.subscript and parameter.subscript.plain in ("@", "*")):
        parser.fail("`${!name}` evaluates a variable's text", start)
    if not operator and parameter.name:
        operator = next((o for o in _OPERATORS if text.startswith(o, parser.position)), "")
        parser.position += len(operator)
        parameter.operands = _operands(parser, operator, quoted) if operator else []
    if not parameter.name or text[parser.position] != "}":
        parser.fail("this form of `${...}` is not modelled", start)
    parser.position += 1
    parameter.operator, parameter.span = operator, parser.span(start)
    return parameter


def _operands(parser: Parser, operator: str, quoted: bool) -> list[Text]:
    if operator == ":":
        operands = []
        parser.position -= 1
        while parser.text[parser.position] == ":":
            parser.position += 1
            char = parser.text[parser.position]
            if char.isalpha() or char in "=/#|*^&":  # zsh's modifiers, `::=` and `:/`
                parser.doubt(f"`{char}` after a colon", parser.position - 1)
            operands.append(_arithmetic_until(parser, ":}"))
        return operands
    if operator[0] != "/":
        return [_operand(parser, "}", quoted, is_pattern=operator[0] in "#%^,")]
    operands = [_operand(parser, "/}", quoted, is_pattern=True)]
    if parser.text[parser.position] == "/":
        parser.position += 1
        operands.append(_operand(parser, "}", quoted, is_pattern=True))
    return operands


def _operand(parser: Parser, closers: str, quoted: bool, *, is_pattern: bool) -> Text:
    """The word in `${name:-word}`. Quotes inside quotes are taken only where shells agree."""
    text, start = parser.text, parser.position
    pieces: list[Piece] = []
    keeps_quoting = quoted and not is_pattern
    while (char := text[parser.position]) not in closers:
        here = parser.position
        if char == "\0":
            parser.fail("`${` is not closed", start)
        # Bash runs a process substitution in a pattern, even inside quotes.
        is_odd = char == "{" or (char in "()<>" and not quoted)
        if is_odd or text.startswith(("\\\n", "<(", ">("), here):
            parser.doubt(f"`{char}` inside `${{...}}`", here)
        if quoted and (char == "'" or text.startswith(("$'", '$"'), here)):
            inside = text[here + 1 : max(text.find("'", here + 1), here)]
            if char == "$" or any(special in inside for special in '$`"\\{}'):
                parser.fail("shells disagree on quotes inside a quoted `${...}`")
            parser.position += len(inside) + 2
            pieces.append(Literal(f"'{inside}'" if keeps_quoting else shapes.ANY, True))
            if text[parser.position - 1] != "'":
                parser.fail("the quote is not closed", here)
        elif char in "$`":
            pieces.append(expansion(parser, keeps_quoting))
        elif char in "'\"\\":
            parse_words.unquoted(parser, pieces)
            if quoted and char == '"' and _may_join(text, here, parser.position):
                parser.doubt("quotes inside a quoted `${...}`", here)
            if keeps_quoting and char == "\\" and text[here + 1] not in '$`"\\\n':
                pieces[-1] = Literal(shapes.ANY, True)  # only some shells keep the backslash
        else:
            while text[parser.position + 1] in _NAME_CHARACTERS:
                parser.position += 1
            parser.position += 1
            pieces.append(Literal(text[here : parser.position], keeps_quoting))
    return Text(parser.span(start), None, pieces)


def _may_join(text: str, start: int, end: int) -> bool:
    """Bash drops these inner quotes before it expands, so `"$"(x)` runs x, and `"$a"b` is `$ab`."""
    before, inside = text[start - 1], text[start + 1 : end - 1]
    if "\\" in inside or inside.endswith("$"):
        return True
    return (before in _NAME_CHARACTERS or before == "$") or text[end] not in " /}"


def subscript(parser: Parser) -> Text:
    """`[expression]`, `[@]` or `[*]`."""
    start = parser.position
    if parser.text.startswith(("[@]", "[*]"), start):
        parser.position += 3
        return Text(parser.span(start), parser.text[start + 1])
    parser.position += 1
    return arithmetic(parser, "]")


def arithmetic(parser: Parser, closer: str) -> Text:
    """An expression, up to `closer`, which is passed."""
    expression = _arithmetic_until(parser, closer[0])
    if not parser.text.startswith(closer, parser.position):
        parser.fail("`((` is not arithmetic here; write `( (` for a subshell")
    parser.position += len(closer)
    return expression


def _arithmetic_until(parser: Parser, closers: str) -> Text:
    text, start = parser.text, parser.position
    pieces: list[Piece] = []
    depth, literal = 0, start
    while (char := text[parser.position]) not in closers or depth > 0:
        if char in "\0'\"\\" or depth < 0:
            parser.unexpected("arithmetic")
        if char in "<>" and text[parser.position + 1] == "(" and closers not in (")", ";"):
            parser.fail("bash may read a process substitution here")
        if char in "$`":
            pieces.append(Literal(text[literal : parser.position], True))
            pieces.append(expansion(parser, True))
            literal = parser.position
        else:
            depth += (char == "(") - (char == ")")
            parser.position += 1
    pieces.append(Literal(text[literal : parser.position], True))
    return Text(parser.span(start), None, pieces)


def _substitution(parser: Parser, quoted: bool) -> nodes.Substitution:
    start, waiting, was_inside = parser.position, parser.heredocs, parser.substituting
    direction = parser.text[start].strip("$")
    parser.position += 2
    if direction:
        parser.bash_only("process substitution", start)
    parser.heredocs, parser.substituting = [], True
    body = parser.commands_until(optional=True)
    parser.expect(")")
    if parser.heredocs:
        parser.fail("a here-document has no body inside its substitution", start)
    if waiting and "\n" in parser.text[start : parser.position]:
        parser.doubt("where the here-document starts", start)
    parser.heredocs, parser.substituting = waiting, was_inside
    return nodes.Substitution(body, parser.span(start), quoted, direction)


def _backquoted(parser: Parser, quoted: bool) -> nodes.Substitution:
    text, start = parser.text, parser.position
    inside = []
    parser.position += 1
    while (char := text[parser.position]) != "`":
        if char == "\0":
            parser.fail("the backquote is not closed", start)
        if char == "\\" and text[parser.position + 1] in '"\n':
            parser.doubt("this escape inside backquotes", parser.position)
        elif char == "\\" and text[parser.position + 1] in "$`\\":
            parser.position += 1
        inside.append(text[parser.position])
        parser.position += 1
    parser.position += 1
    inner = parser.within("".join(inside), start + 1)
    lines = inner.script()
    parser.commands = inner.commands
    body = lines[0] if len(lines) == 1 else nodes.List(lines)
    return nodes.Substitution(body, parser.span(start), quoted)


def _escaped_string(parser: Parser) -> Literal:
    """`$'a\\tb'`"""
    text, start = parser.text, parser.position
    parser.position += 2
    parser.bash_only("`$'`", start)
    decoded = []
    while (char := text[parser.position]) != "'":
        if char == "\0" or (char == "\\" and text[parser.position + 1] == "\0"):
            parser.fail("the quote is not closed", start)
        parser.position += 1
        decoded.append(_escaped_character(parser) if char == "\\" else char)
    parser.position += 1
    return Literal("".join(decoded), True)


def _escaped_character(parser: Parser) -> str:
    start = parser.position
    letter = parser.text[start]
    if letter in _ESCAPES:
        parser.position += 1
        return _ESCAPES[letter]
    base, width = {"x": (16, 2), "u": (16, 4), "U": (16, 8)}.get(letter, (8, 3))
    allowed = "0123456789abcdefABCDEF" if base == 16 else "01234567"
    first = start + (base == 16)
    ahead = parser.text[first : first + width]
    digits = ahead[: len(ahead) - len(ahead.lstrip(allowed))]
    parser.position = max(first + len(digits), start + 1)
    code = int(digits or "0", base)
    if code == 0 or (code > 255 and base == 8):
        parser.doubt("this escape", start - 1)
        return shapes.ANY
    # Above ASCII it is a byte, or depends on the locale.
    return chr(code) if code < 128 else shapes.names(shapes.WHOLE)
