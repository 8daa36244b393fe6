"""The JDK's tools. Their launcher takes `-J` options for the virtual machine from any word."""

from __future__ import annotations

from shellsift.programs.handlers.lookahead import argument_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_ATTACHES = "attaches with SIGQUIT, which ends a process that is not a Java machine"
_QUERIES = """
    Thread.print GC.heap_info GC.finalizer_info VM.version VM.uptime VM.flags VM.metaspace
    VM.classloader_stats Compiler.codecache help
"""


def local_process(call: Call, arguments: Arguments) -> None:
    """A process can be named as `PID@HOST`."""
    argument_files(call, arguments)
    for word in arguments.operands:
        if not (word.code or "").isalnum():
            call.unknown(f"{word} is not a local process or a count", word)


def thread_dump(call: Call, arguments: Arguments) -> None:
    local_process(call, arguments)
    if arguments.operands:
        call.changes(_ATTACHES)


def diagnostic_command(call: Call, arguments: Arguments) -> None:
    argument_files(call, arguments)
    if not arguments.operands:
        return
    process, *rest = arguments.operands
    if process.many or len(rest) != 1 or rest[0].text not in _QUERIES.split():
        call.unknown("its diagnostic command is not known to only report")
    else:
        call.changes(_ATTACHES)


def class_names(call: Call, arguments: Arguments) -> None:
    """javap, which fetches a class that is named by a URL."""
    argument_files(call, arguments)
    for word in arguments.operands:
        if word.text is None or ":" in word.text:
            call.unknown(f"{word} may be an address", word)
