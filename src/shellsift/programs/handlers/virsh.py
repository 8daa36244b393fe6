"""virsh, which starts a daemon of the user's own unless it is told where to connect."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def connection(call: Call, arguments: Arguments) -> None:
    is_query = arguments.subcommand and arguments.spec.default == "safe"
    if is_query and not arguments.has("-c", "--connect"):
        call.changes("without -c qemu:///system it may start the user's libvirtd and its guests")
