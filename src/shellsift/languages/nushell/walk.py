"""Walks Nushell's pipelines with their variables and directory."""

from __future__ import annotations

import posixpath
import re

from shellsift import shapes
from shellsift.effects import Part
from shellsift.languages import native, other_shells, windows
from shellsift.languages.nushell import builtins
from shellsift.languages.nushell.builtins import ANYTHING, Value
from shellsift.languages.nushell.parser import is_name, parse
from shellsift.languages.scanner import Refusal, names
from shellsift.limits import MAX_VALUE
from shellsift.shapes import ANY
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.languages.nushell.parser import Item, Pipeline
    from shellsift.values import Stream

_OPERATORS = names("""
    + - * / // ** ++ mod == != < <= > >= =~ !~ like not-like in not-in has not-has and or xor not
    starts-with ends-with not-starts-with not-ends-with bit-and bit-or bit-xor bit-shl bit-shr
""")
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "++=")
_STREAMS = ("o", "out", "e", "err", "o+e", "e+o", "out+err", "err+out")
_TAKE_PATHS = ("lists", "reads", "saves")
_LITERAL = re.compile(
    r"-?[0-9]+(\.[0-9]+|\.\.<?[0-9]+|(\.[0-9]+)?([kmgt]i?b|b|ms|sec|min|hr|day|wk))?|true|false|null"
)


def judge(text: str, call: Call) -> Stream:
    other_shells.check_length(text)
    call.take_input()
    try:
        _Walker(call).block(parse(text), None, {}, is_top=True)
    except Refusal as refusal:
        refusal.record(call, "Nushell")
    if call.place.windows:
        windows.refuse_other_names(call)
    return UNKNOWN


class _Walker:
    """In each method, `given` is the pipeline's input, or None if there is none.

    `given and ANYTHING` is the input once something else may have taken part of it.
    """

    __slots__ = ("call", "kinds", "place", "variables", "closure_count", "may_move")

    def __init__(self, call: Call) -> None:
        self.call = call
        self.kinds = builtins.kinds(call)
        self.place = call.place
        self.variables: dict[str, Value] = {}
        self.closure_count = 0
        self.may_move = True  # no variable holds a closure, which would run in the new directory

    def block(
        self, body: list[Pipeline], given: Value | None, bound: dict[str, Value], *, is_top: bool
    ) -> Value:
        """Walk a scope with the variables `bound`. Only one that `is_top` may change directory."""
        outer, self.variables = self.variables, self.variables | bound
        self.call.dispatcher.spend(1 + len(outer) // 16)
        value = ANYTHING
        for index, pipeline in enumerate(body):
            if is_top and len(pipeline) == 1 and pipeline[0][0].word == "cd":
                self._move(pipeline[0])
            else:
                value = self._statement(pipeline, ANYTHING if index and given else given)
        self.variables = outer
        return value

    def _move(self, items: list[Item]) -> None:
        """A `cd` that fails ends the script, so what follows runs only in the new directory."""
        words = [self._word(item, None)[0] for item in items]
        call = self._builtin("cd", words)
        target = words[1].shape if len(words) > 1 else "~"
        if len(words) > 2 or target[:1] == "-" or not self.may_move:
            raise Refusal("a `cd` that is not modelled", items[0].span[0])
        target = builtins.expand_path(target, self.place)
        windows.check_local(call, words[-1].with_shape(target))
        path = self.place.path(target)
        self.place = self.place.moved(posixpath.normpath(path) if shapes.is_exact(path) else ANY)

    def _statement(self, pipeline: Pipeline, given: Value | None) -> Value:
        first = pipeline[0]
        declares = first[0].word in ("let", "const", "mut")
        count = 3 if declares else 2  # the items up to the value: `let x =` or `$x +=`
        if len(first) <= count or first[count - 1].word not in _ASSIGNMENTS:
            return self._pipeline(pipeline, given)
        target = first[count - 2]
        if not declares and target.kind != "variable":
            raise Refusal("an assignment to what is no variable", target.span[0])
        if not is_name(target.text) or target.text in ("env", "nu", "in", "it"):
            raise Refusal(f"an assignment to ${target.text}", target.span[0])
        before = self.closure_count
        value = self._pipeline([first[count:], *pipeline[1:]], given)
        self.may_move &= self.closure_count == before
        self.variables[target.text] = value if first[0].word in ("let", "const") else ANYTHING
        return ANYTHING

    def _pipeline(self, pipeline: Pipeline, given: Value | None) -> Value:
        for items in pipeline:
            given = self._element(self._without_redirects(items, given), given)
        return given or ANYTHING

    def _without_redirects(self, items: list[Item], given: Value | None) -> list[Item]:
        kept = []
        rest = iter(items)
        for item in rest:
            text = item.word or ""
            if text in _ASSIGNMENTS or text in ("&&", ">>") or text.startswith("2>"):
                raise Refusal(f"a misplaced `{text}`", item.span[0])
            if not text.endswith(">") or text.rstrip(">") not in _STREAMS:
                kept.append(item)
                continue
            target = self._word(next(rest, item), given)[0]
            call = self.call.inner(Part(text, (item.span[0], target.span[1])))
            call.place = self.place
            path = builtins.expand_path(target.shape, self.place)
            windows.writes_file(call, target.with_shape(path))
        return kept

    def _element(self, items: list[Item], given: Value | None) -> Value:
        """One stage of a pipeline."""
        if not items:
            raise Refusal("an empty command", 0)
        head = items[0].word
        if head in ("if", "while"):
            return self._conditional(items, given)
        if head == "for" and len(items) == 5 and items[2].word == "in" and is_name(items[1].text):
            each = self._value(items[3], given).item
            self._body(items[4], given, {items[1].text: each})
            return ANYTHING
        if head is None or head == "not" or _LITERAL.fullmatch(head):
            return self._expression(items, given)
        for count in (2, 1):  # a builtin's name may be two words
            name = " ".join(item.word or ANY for item in items[:count])
            if len(items) >= count and name in self.kinds:
                return self._run_builtin(name, items, count, given)
        return self._run_program(items, given)

    def _conditional(self, items: list[Item], given: Value | None) -> Value:
        end = next((n for n, item in enumerate(items) if item.word == "else"), len(items))
        self.call.dispatcher.spend(len(items))
        self._element(items[1 : end - 1], given and ANYTHING)
        self._body(items[end - 1], given, {})
        if end < len(items):
            self._element(items[end + 1 :], given and ANYTHING)
        return ANYTHING

    def _body(self, item: Item, given: Value | None, bound: dict[str, Value]) -> None:
        if item.kind != "closure":
            raise Refusal("a body that is not a block", item.span[0])
        self.block(item.body, given and ANYTHING, bound, is_top=False)

    def _expression(self, items: list[Item], given: Value | None) -> Value:
        operands = [item for item in items if item.word not in _OPERATORS]
        lacks_operator = len(items) < 2 * len(operands) - 1
        if lacks_operator or any(item.word in ("if", "match") for item in items):
            raise Refusal("an expression that is not modelled", items[0].span[0])
        values = [self._value(item, given) for item in operands]
        return values[0] if len(items) == len(values) else ANYTHING

    def _builtin(self, name: str, words: list[Word]) -> Call:
        span = (words[0].span[0], words[-1].span[1])
        return other_shells.builtin(self.call, name, words, span, self.place)

    def _run_builtin(self, name: str, items: list[Item], count: int, given: Value | None) -> Value:
        """The first `count` items spell the builtin's `name`."""
        kind = self.kinds[name]
        texts = [item.word for item in items[count:]]
        compares = kind in ("filters", "visits")
        if kind == "moves" or "if" in texts or "match" in texts or (">" in texts and not compares):
            raise Refusal(f"a form of `{name}` that is not modelled", items[0].span[0])
        if name == "timeit" and [item.kind for item in items[count:]] != ["closure"]:
            raise Refusal("`timeit` with words, which older versions run", items[0].span[0])
        # With a flag or a subcommand, a closure may be given something other than an item.
        each = given.item if given and compares and len(texts) == 1 else ANYTHING
        outer = self.variables
        if compares:  # a row condition has an $it of its own
            self.variables = outer | {"it": ANYTHING}
        arguments = [self._word(item, given, each) for item in items[count:]]
        self.variables = outer
        for item, (word, _) in zip(items[count:], arguments, strict=True):
            if kind in _TAKE_PATHS and item.kind != "bare" and word.shape[:1] == "-":
                raise Refusal("a string that looks like a flag", item.span[0])
        words = [Word(name, (items[0].span[0], items[count - 1].span[1]))]
        call = self._builtin(name, words + [word for word, _ in arguments])
        output = builtins.apply(call, kind, arguments, given)
        if name == "get" and given and len(texts) == 1:
            return given.cell(texts[0] or "")
        return given if kind == "filters" and given and given.is_list else output

    def _run_program(self, items: list[Item], given: Value | None) -> Value:
        words: list[Word] = []
        for item in items:
            word = self._word(item, given)[0]
            if item.kind == "bare":
                word = word.with_shape(item.text if words else item.text.removeprefix("^"))
            is_short = word.shape[:1] == "~" or "/..." in "/" + word.shape.replace("\\", "/")
            if is_short and item.kind not in ("string", "joined"):
                word = word.with_shape(builtins.expand_path(word.shape, self.place))
            words.append(word)
        if any(item.word == ">" for item in items):
            raise Refusal("a `>`, which does not redirect", items[0].span[0])
        if self.place.windows:
            native.check_current_directory(self.call, words[0], self.place)
        globs = {index for index, item in enumerate(items) if item.kind != "string"}
        native.run(self.call, words, UNKNOWN, self.place, globs)
        return ANYTHING

    def _word(self, item: Item, given: Value | None, each: Value = ANYTHING) -> tuple[Word, Value]:
        """An item as an argument. If it is a closure, it is called with `each`."""
        value = self._closure(item, each) if item.kind == "closure" else self._value(item, given)
        # An argument keeps its text, whatever it looks like.
        value = Value(item.text) if item.kind == "bare" else value
        computed = item.kind not in ("bare", "string") and not shapes.is_exact(value.shape)
        return Word(value.shape, item.span, many=value.is_list, inherited=computed), value

    def _closure(self, item: Item, each: Value) -> Value:
        self.closure_count += 1
        bound = dict.fromkeys(item.names, each if len(item.names) == 1 else ANYTHING)
        self.block(item.body, each, bound, is_top=False)
        return ANYTHING

    def _value(self, item: Item, given: Value | None) -> Value:
        if item.kind == "closure":
            return self._closure(item, ANYTHING)
        if item.kind == "variable" and item.text == "env":
            return self._environment(item)
        value = self._whole(item, given)
        for name in item.names:
            value = value.cell(name)
        return value

    def _whole(self, item: Item, given: Value | None) -> Value:
        """An item's value, before any cell path."""
        if item.kind == "variable":
            return (given if item.text == "in" else self.variables.get(item.text)) or ANYTHING
        if item.kind == "block":
            return self.block(item.body, given, {}, is_top=False)
        if item.kind in ("bare", "string"):
            # Nushell prints 0x10 as 16, 1kb as 1.0 kB and null as nothing.
            is_converted = item.text[:1] in "0123456789+-." or item.text == "null"
            is_plain = (item.text.isdigit() and item.text[0] != "0") or "/" in item.text
            return Value(ANY if item.word and is_converted and not is_plain else item.text)
        parts = [self._value(part, given) for part in item.parts]
        if item.kind == "joined":
            shape = "".join(part.shape for part in parts)
            return Value(shape if len(shape) < MAX_VALUE else ANY)
        if item.kind == "list":
            return Value(*dict.fromkeys(part.shape for part in parts), is_list=True)
        return ANYTHING

    def _environment(self, item: Item) -> Value:
        name = item.names[0].rstrip("?!").upper() if item.names else None
        call = self.call.inner(Part("$env", item.span))
        if name is None:
            call.discloses("may print the whole environment")
        elif name != "LAST_EXIT_CODE":
            call.uses_variable(name)
        known = {"PWD": self.place.directory, "HOME": self.place.home}
        if name and self.place.windows and (folder := windows.folder(name, self.place)):
            known[name] = folder
        is_set = any(key.upper() == name for key in self.call.env)
        is_plain = len(item.names) == 1 and "?" not in item.names[0]  # with `?` it may be null
        is_known = is_plain and name in known and not is_set
        return Value(known[name]) if name and is_known else ANYTHING
