"""Cargo's reading commands that resolve dependencies first."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def resolves(call: Call, arguments: Arguments) -> None:
    """Without a lock file, resolving writes one."""
    if arguments.has("--locked", "--frozen", "--no-deps"):
        return
    manifest = arguments.value("--manifest-path")
    path = call.locate("Cargo.toml" if manifest is None else manifest.known)
    if path is None:
        call.unknown("may write Cargo.lock in a directory that cannot be checked")
        return
    directory, find = path.rpartition("/")[0] or "/", call.disk.find_above
    if find(directory, "Cargo.toml") and not find(directory, "Cargo.lock"):
        call.changes("writes Cargo.lock")
