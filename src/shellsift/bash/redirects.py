"""Redirects: which files they read and write, and what becomes of a command's input and output."""

from __future__ import annotations

from shellsift.bash import nodes
from shellsift.bash.frame import Frame
from shellsift.bash.state import any_of
from shellsift.lazy import imported
from shellsift.values import NOTHING, UNKNOWN, Place, Stream, Word, either

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call

_WORDS = "shellsift.bash.redirect_words"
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

    def check_lasting(self, before: Place, call: Call) -> None:
        """After `exec` the redirects last, but later commands are walked with those of `before`."""
        if self.inputs or not before.outputs <= self.place.outputs:
            call.unknown("redirects the shell's own input or output for all later commands")

    def feed(self, descriptor: str, streams: list[Stream]) -> None:
        self.point(descriptor, at_output=False)
        if descriptor == "0":  # given two, bash reads the last and zsh both
            self.inputs = [UNKNOWN] if self.inputs else streams


def _descriptor(redirect: nodes.Redirect) -> str:
    return redirect.descriptor or ("0" if redirect.operator[0] == "<" else "1")


def meanwhile(call: Call, redirects: list[nodes.Redirect]) -> Call:
    """A call for substitutions that may run before, among or after these redirects."""
    changed, place = set(map(_descriptor, redirects)), call.place
    outputs = place.outputs - changed
    place = Place(place.directory, place.home, place.remote, place.windows, outputs)
    return call.redirected(Stream() if "0" in changed else call.stdin, place)


def open_all(frame: Frame, call: Call, redirects: list[nodes.Redirect]) -> Opened:
    """Open the redirects of `call`. The frame's own call may be from `meanwhile` already."""
    opened = Opened(call.place)
    is_alone = frame.call is call and len(redirects) == 1
    if frame.call is call and not is_alone and any(r.target.plain is None for r in redirects):
        frame.call = meanwhile(call, redirects)
    for redirect in redirects:
        operator, target = redirect.operator, redirect.target
        descriptor = _descriptor(redirect)
        opened.joined |= operator[0] == "&" and frame.shell.portable  # dash diverts nothing
        if operator.startswith("<<"):
            read = imported(_WORDS, "here_input")
            opened.feed(descriptor, read(frame, target, operator == "<<<"))
        elif operator[-1] == "&" and target.plain in _DESCRIPTORS:
            _duplicate(opened, descriptor, target.plain or "")
            if target.plain == "0" != descriptor:  # it can now be read under another number
                call.take_input()
                opened.inputs = opened.inputs and [UNKNOWN]
        elif target.plain == "/dev/null" and operator != "<&":
            _open_null(opened, descriptor, operator)
        else:
            _open_file(frame, opened, descriptor, redirect)
    if frame.call.stdin is not call.stdin and frame.call.stdin.taken:  # from either input
        call.take_input()
        opened.inputs = [UNKNOWN]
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
        names, stream = imported(_WORDS, "redirect_target")(frame, target)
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
    opened = open_all(frame, call, node.redirects)
    if isinstance(node.body, nodes.Declaration):  # its values may be expanded first
        inners = [meanwhile(call, node.redirects)]
        call.stdin.taken |= bool(opened.inputs)
    else:
        inners = [call.redirected(stdin, opened.place) for stdin in opened.inputs or [call.stdin]]
    passed, failed, output = any_of([shell.run(node.body, frame.state, c) for c in inners])
    failed = failed.merged(frame.state) if opened.may_fail else failed
    return passed, failed, UNKNOWN if frame.leaks else opened.output(output)
