"""Redirects: which files they read and write, and what becomes of a command's input and output."""

from __future__ import annotations

from shellsift.bash.frame import Frame
from shellsift.bash.state import any_of
from shellsift.lazy import imported
from shellsift.values import NOTHING, UNKNOWN, Place, Word, either

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash import nodes
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call
    from shellsift.values import Stream

_DESCRIPTORS = frozenset("-0123456789")


class Opened:
    """The descriptors after a command's redirects."""

    __slots__ = ("place", "inputs", "may_fail", "diverted", "joined")

    def __init__(self, place: Place) -> None:
        self.place = place
        self.inputs: list[Stream] = []  # what standard input may be, if it is redirected
        self.may_fail = False  # the command may then not run
        self.diverted = False  # its output goes elsewhere
        self.joined = False  # another descriptor leads to its output

    def output(self, printed: Stream) -> Stream:
        if self.joined:
            return UNKNOWN
        if self.diverted:
            return NOTHING
        return either([printed, NOTHING]) if self.may_fail else printed

    def point(self, descriptor: str, *, at_output: bool) -> None:
        """Note whether a write to `/dev/fd/N` for this descriptor could reach a file."""
        place = self.place
        at_output = at_output and descriptor != "0"  # a pipe may take its place
        if (descriptor in place.outputs) != at_output:
            outputs = place.outputs ^ {descriptor}
            self.place = Place(place.directory, place.home, place.remote, place.windows, outputs)
        self.diverted = self.diverted or descriptor == "1"

    def feed(self, descriptor: str, streams: list[Stream]) -> None:
        self.point(descriptor, at_output=False)
        if descriptor == "0":  # given two, bash reads the last and zsh both
            self.inputs = [UNKNOWN] if self.inputs else streams


def open_all(frame: Frame, redirects: list[nodes.Redirect]) -> Opened:
    opened = Opened(frame.call.place)
    for redirect in redirects:
        operator, target = redirect.operator, redirect.target
        descriptor = redirect.descriptor or ("0" if operator[0] == "<" else "1")
        opened.joined |= operator[0] == "&" and frame.shell.portable  # dash diverts nothing
        if operator.startswith("<<"):
            read = imported("shellsift.bash.expansion", "here_input")
            opened.feed(descriptor, read(frame, target, operator == "<<<"))
        elif operator[-1] == "&" and target.plain in _DESCRIPTORS:
            _duplicate(opened, descriptor, target.plain or "")
        elif target.plain == "/dev/null" and operator != "<&":
            _open_null(opened, descriptor, operator)
        else:
            _open_file(frame, opened, descriptor, redirect)
    opened.may_fail |= frame.may_fail
    return opened


def _duplicate(opened: Opened, descriptor: str, source: str) -> None:
    if source == descriptor:  # zsh keeps using it, beside any later redirect
        opened.inputs = [UNKNOWN] if source == "0" else opened.inputs
        opened.joined = opened.joined or source == "1"
        return
    is_output = source in opened.place.outputs
    opened.may_fail = opened.may_fail or not is_output
    opened.joined = opened.joined or (source == "1" and not opened.diverted)
    if descriptor == "0":
        opened.feed(descriptor, [UNKNOWN])
    opened.point(descriptor, at_output=is_output)


def _open_null(opened: Opened, descriptor: str, operator: str) -> None:
    if descriptor == "0":
        opened.feed(descriptor, [NOTHING if operator[0] == "<" else UNKNOWN])
    opened.point(descriptor, at_output=True)
    if operator[0] == "&":
        opened.point("2", at_output=True)


def _open_file(frame: Frame, opened: Opened, descriptor: str, redirect: nodes.Redirect) -> None:
    operator, target = redirect.operator, redirect.target
    stream = UNKNOWN
    if target.plain is not None:
        names = [Word(target.plain, target.span)]
    else:
        names, stream = imported("shellsift.bash.expansion", "redirect_target")(frame, target)
    call = frame.part(f"{redirect.descriptor}{operator}", redirect.span)
    call.place = call.part.place = opened.place
    call.part.words = names
    call.dispatcher.spend(len(names))
    opened.may_fail = True
    for name in names:
        if name.shape.startswith(("/dev/tcp/", "/dev/udp/")):
            _connect(call, name, operator)
            continue
        if "<" in operator:
            call.reads(name)
        if ">" in operator:
            call.writes_file(name)
            # A name for another descriptor, perhaps the output's.
            opened.joined = opened.joined or (not call.part.effects and name.text != "/dev/stderr")
        if operator[-1] == "&" and (operator == "<&" or name.text is None):
            call.unknown(f"the descriptor {name} is not known", name)
    if descriptor == "0":
        opened.feed(descriptor, [stream])
    else:
        opened.point(descriptor, at_output=">" in operator)


def _connect(call: Call, name: Word, operator: str) -> None:
    address = name.with_shape(name.shape[len("/dev/tcp/") :].replace("/", ":", 1))
    imported("shellsift.addresses", "contact_host")(call, address)
    if ">" in operator:
        call.changes(f"sends data to {address}", name)


def redirected(shell: Shell, node: nodes.Redirected, state: State, call: Call) -> Outcome:
    frame = Frame(shell, state, call)
    opened = open_all(frame, node.redirects)
    passed, failed, output = any_of(
        [
            shell.run(node.body, frame.state, call.redirected(stdin, opened.place))
            for stdin in opened.inputs or [call.stdin]
        ]
    )
    failed = failed.merged(frame.state) if opened.may_fail else failed
    return passed, failed, UNKNOWN if frame.leaks else opened.output(output)
