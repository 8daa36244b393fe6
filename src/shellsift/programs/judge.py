"""Judges one run of a program by its spec."""

from __future__ import annotations

from shellsift.effects import Kind
from shellsift.lazy import imported
from shellsift.programs import roles
from shellsift.programs.arguments import parse
from shellsift.shapes import NEGATIVE, NUMBER, PLACE, REF, TOKEN, matches_any
from shellsift.values import NOTHING, UNKNOWN, Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments, Given
    from shellsift.programs.spec import Spec
    from shellsift.tomlcache import Table
    from shellsift.values import Word

OUTPUT_GAPS = {"number": NUMBER, "token": TOKEN, "ref": REF, "path": PLACE}
_VARIABLES = "shellsift.programs.variables"
_NOT_A_KNOWN_FILE = "runs a file that is not a known program"


def judge_program(call: Call) -> Stream:
    part, words = call.part, call.words
    part.words, part.place = words, call.place
    typed = None if words[0].many else words[0].text
    if typed is None:
        part.label = part.program = str(words[0])
        return _without_spec(call, Kind.UNKNOWN, "the program's name is not known")
    name = typed
    if not typed.isalnum() or call.place.windows:
        name = imported("shellsift.programs.identity", "program_name")(typed, call)
    part.label = part.program = name
    spec = call.context.catalog.spec(name) or _look_alike(call, name)
    if spec is None and "/" in name:
        return _without_spec(call, Kind.RUNS, _NOT_A_KNOWN_FILE)
    if spec is None:
        return _without_spec(call, Kind.UNKNOWN, "not in database")
    arguments = parse(spec, words[1:])
    level = arguments.spec
    if level is not spec:
        part.subcommand = tuple(arguments.subcommand)
    if call.env:
        imported(_VARIABLES, "check")(call, level.table.get("env"))
    if arguments.problems and _is_refused(call, arguments):
        return UNKNOWN
    if words[-1].text in level.help and _asks_for_help(words, arguments):
        _check_loads(call, level)
        return UNKNOWN
    output = _apply(call, arguments)
    if "bsd" in level.style and _follows_an_operand(words, arguments.operands):
        # BSD programs take whatever follows the first operand as more operands.
        in_order = parse(spec, words[1:], stop=True)
        roles.apply_operands(call, in_order, in_order.spec.operands, strict=False)
    return output


def _without_spec(call: Call, kind: Kind, reason: str) -> Stream:
    if call.env:
        imported(_VARIABLES, "check")(call, None)
    call.take_input()
    call.record(kind, reason, call.words[0])
    return UNKNOWN


def _is_refused(call: Call, arguments: Arguments) -> bool:
    """Whether the program exits at a negative number, as sed does at `-3,7p`."""
    word = arguments.problems[0][1]
    if "letters" not in arguments.spec.style or not word.shape.startswith(NEGATIVE):
        return False
    # Not after an option that could take it as a value, as BSD sed's -i does.
    plain = [given.word for given in arguments.options if not given.option.roles]
    valued = [given.word for given in arguments.options if given.option.roles]
    return all(w in plain and w not in valued for w in call.words[1 : call.words.index(word)])


def _follows_an_operand(words: Sequence[Word], operands: list[Word]) -> bool:
    return bool(operands) and words[-len(operands)] is not operands[0]


def _look_alike(call: Call, name: str) -> Spec | None:
    """The spec of the program that `name` may well be: `.venv/bin/pytest`, or `GIT` on a Mac.

    It is never safe, but a rule that allows it must not cover more than it would for that program.
    """
    base = name.rpartition("/")[2].lower()
    spec = call.context.catalog.spec(base) if base != name else None
    if spec is not None and "/" in name:
        call.runs(_NOT_A_KNOWN_FILE, call.words[0])
    elif spec is not None:
        call.record(Kind.UNKNOWN, "not in database in this letter case", call.words[0], base)
    return spec


def _asks_for_help(words: Sequence[Word], arguments: Arguments) -> bool:
    """Whether the last word, which is one that asks for help, is the only argument."""
    is_alone = len(words) == len(arguments.subcommand) + 2 and not words[-1].many
    return is_alone and arguments.subcommand[-1:] != [words[-1].text]


def _apply(call: Call, arguments: Arguments) -> Stream:
    spec = arguments.spec
    for reason, word in arguments.problems:
        call.unknown(reason, word)
    flags: list[Table] = []
    choices: list[list[str]] = []  # of roles for the operands
    is_mode = has_roles = False
    for given in arguments.options:
        option = given.option
        has_roles = has_roles or option.acts
        if flag := option.flag:
            flags.append(flag)
            is_mode |= _apply_flag(call, given, flag) and given.spec is spec
            if "operands" in flag and flag["operands"] not in choices:
                choices.append(flag["operands"])
    # An unlisted subcommand has been reported already, and the default is not about it.
    unlisted = spec.subcommands and arguments.operands and not spec.operands
    if spec.default != "safe" and not is_mode and not unlisted:
        roles.apply_verdict(call, spec.default, spec.table.get("reason"))
    if has_roles:
        roles.apply_options(call, arguments)
    if spec.loads:
        _check_loads(call, spec)
    output = None
    if "raw" not in spec.style and not unlisted:
        for choice in choices or (spec.operands,):
            output = roles.apply_operands(call, arguments, choice)
    for level in arguments.levels:
        if level.handler:
            output = imported(*level.handler)(call, arguments) or output
    if arguments.problems:
        return UNKNOWN
    return output or _declared_output(call, arguments, flags)


def _apply_flag(call: Call, given: Given, flag: Table) -> bool:
    """Record what a flag does. True if it selects a mode, whose verdict replaces the default."""
    verdict = flag.get("effect")
    if "values" in flag and given.values:
        value = given.values[0].text
        verdicts = flag["values"]
        if value is None and verdict in (None, "safe"):
            verdict = "unknown"
        elif value is not None:
            fitting = (verdicts[key] for key in verdicts if matches_any(value, key.split("|")))
            verdict = next(fitting, verdict or "unknown")
    if verdict is not None:
        roles.apply_verdict(call, verdict, flag.get("reason"), given)
    return verdict == "safe"


def _declared_output(call: Call, arguments: Arguments, flags: list[Table]) -> Stream:
    for table in (*flags, arguments.spec.table):
        if "output" not in table:
            continue
        kind, *allowed = table["output"].split()
        if "*" not in allowed and any(
            given.spec is arguments.spec and given.name not in allowed
            for given in arguments.options
        ):
            continue
        if kind == "nothing":
            return NOTHING
        if kind == "lines":
            return UNKNOWN if arguments.operands else call.stdin.some_lines()
        return Stream(lines=(OUTPUT_GAPS[kind.removesuffix("s")],), single=not kind.endswith("s"))
    return UNKNOWN


def _check_loads(call: Call, spec: Spec) -> None:
    names = spec.loads
    if not names:
        return
    directory = call.locate()
    if directory is None:
        call.runs(f"may load {names[0]} from a directory that cannot be checked")
        return
    home = call.disk.resolve(call.context.home)
    for name in names:
        # One in the home directory is the user's own, as shell start-up files are.
        found = [path for path in call.disk.find_above(directory, name) if path != f"{home}/{name}"]
        if not found:
            continue
        is_inert = imported("shellsift.programs.handlers.project_files", "is_inert")
        if not all(is_inert(call, name, path) for path in found):
            call.runs(f"loads code or options from the project's {name}")
