"""`[[ ]]`, `[` and `test`. They print nothing, but some operators evaluate their operands."""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash import expansion
from shellsift.bash.frame import Frame
from shellsift.bash.state import ANY_ARRAY, ANYTHING, is_number, union
from shellsift.lazy import imported
from shellsift.shapes import ANY
from shellsift.values import NOTHING, UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash import compounds
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call

_ARITHMETIC = ("-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-t")
_BETWEEN = ("-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-nt", "-ot", "-ef", "-a", "-o")
_NAMING = ("-v", "-R")
_SET_BY_A_MATCH = ("BASH_REMATCH", "MATCH", "MBEGIN", "MEND", "match", "mbegin", "mend")


def double_brackets(shell: Shell, node: compounds.Test, state: State, call: Call) -> Outcome:
    frame = Frame(shell, state, call)
    for operator, operands in node.conditions:
        for operand in operands:
            if operator in _ARITHMETIC:
                imported("shellsift.bash.arithmetic", "check")(frame, operand)
            elif operator in ("-n", "-z"):
                expansion.strings(frame, expansion.only_tested(frame, operand))
            else:
                values = expansion.strings(frame, operand)
                if operator in _NAMING and not all(value.shape.isidentifier() for value in values):
                    frame.part("[[", node.span).unknown(f"{operator} evaluates a subscript")
        if operator == "=~":
            for name in _SET_BY_A_MATCH:
                found = union((ANY_ARRAY, ()), frame.state.variables.get(name, (ANYTHING,)))
                frame.state = frame.state.assigned(name, found)
    return frame.state, frame.state, UNKNOWN if frame.leaks else NOTHING


def test(shell: Shell, state: State, call: Call) -> Outcome:
    """Any word may turn out to be an operator, so look at each beside the one after it."""
    words = call.words[1:]
    for index, word in enumerate(words):
        after = [Word(ANY, word.span)] if word.many else []
        for operand in (*after, *words[index + 1 : index + 2]):
            if _may_evaluate(state, word, operand):
                call.unknown(f"{word} may be an operator that evaluates {operand}", word)
    matched = [name for name in _SET_BY_A_MATCH if name in state.variables]
    if matched and any(shapes.may_equal(word.known, "=~") for word in words):  # only zsh has it
        for name in matched:
            state = state.assigned(name, union(state.choices(name), (ANY_ARRAY, ())))
    return state, state, NOTHING


def _may_evaluate(state: State, operator: Word, operand: Word) -> bool:
    if is_number(operand.shape):
        return False
    if operator.text == "-t":
        return True
    if operator.text is not None and operator.text not in _NAMING:
        return False
    if not any(shapes.may_equal(operator.known, name) for name in (*_NAMING, "-t")):
        return False
    text = operand.text
    if text is None or "[" in text:
        return True
    # Zsh's -t takes arithmetic, where an operator such as -eq is a variable's name.
    names = "".join(char if char.isalnum() or char == "_" else " " for char in text).split()
    if operator.text is not None or not names:
        return False
    return text not in _BETWEEN or any(name in state.variables for name in names)
