"""The top of the analysis: routes each call to its program or language, and bounds the work."""

from __future__ import annotations

from shellsift.call import Call
from shellsift.effects import Part
from shellsift.lazy import imported
from shellsift.limits import MAX_COMMAND, MAX_NESTING, MAX_STEPS, LimitError
from shellsift.programs.judge import judge_program
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.context import Context
    from shellsift.values import Span, Stream

    Language = Callable[[str, Call], Stream]

_BOURNE = {"bash": "judge", "zsh": "judge", "sh": "judge_portable"}


def analyse(command: str, shell: str, context: Context) -> Part:
    """The tree of parts of `command`, a text in the language `shell`."""
    root = Part("", (0, len(command)))
    call = Call(Dispatcher(context), root, command, (), UNKNOWN, {}, context.place)
    try:
        _check_text(command)
        _judge_of(shell)(command, call)
        if context.windows and shell in _BOURNE:
            imported("shellsift.languages.windows", "check_git_bash")(call)
    except LimitError as error:
        call.unknown(str(error))
    except RecursionError:
        call.unknown("the command is nested too deeply")
    return root


def _judge_of(name: str) -> Language:
    if name in _BOURNE:
        language: Language = imported("shellsift.bash.script", _BOURNE[name])
    else:
        language = imported(f"shellsift.languages.{name}", "judge")
    return language


def _check_text(text: str) -> None:
    if len(text) > MAX_COMMAND:
        raise LimitError(f"the command is longer than {MAX_COMMAND:,} characters")
    if "\0" in text:
        raise LimitError("the command holds a NUL character")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise LimitError("the command is not valid Unicode") from None


class Dispatcher:
    __slots__ = ("context", "_steps", "_depth")

    def __init__(self, context: Context) -> None:
        self.context = context
        self._steps = 0
        self._depth = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise LimitError(f"the command takes more than {MAX_STEPS:,} steps to judge")

    def _descend(self, steps: int) -> None:
        self.spend(steps)
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise LimitError(f"programs and code are nested more than {MAX_NESTING} deep")

    def program(self, call: Call) -> Stream:
        self._descend(len(call.words))
        output = judge_program(call)
        self._depth -= 1
        return output

    def code(self, language: str, text: str, span: Span, call: Call) -> Stream:
        """Judge `text`, which stands at `span`, in its own coordinates; then move its spans out."""
        _check_text(text)
        self._descend(1 + len(text) // 16)
        outer, source = call.part, call.source
        whole = (0, len(text))
        call.part, call.source = Part(outer.label, whole), text
        call.words = [word.placed(whole) for word in call.words]
        call.env = {name: word.placed(whole) for name, word in call.env.items()}
        try:
            output = _judge_of(language)(text, call)
        finally:
            if call.part.effects or call.part.children:
                imported("shellsift.spans", "move_out")(call.part, text, source, span)
            outer.effects += call.part.effects
            outer.children += call.part.children
        self._depth -= 1
        return output
