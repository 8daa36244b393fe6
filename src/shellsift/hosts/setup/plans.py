"""What setting up one agent, or undoing that, would change. Nothing here writes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from shellsift.context import Context
from shellsift.hosts.setup import lines, resident
from shellsift.hosts.setup.files import File, SetupError
from shellsift.hosts.setup.hooks import HookFile
from shellsift.hosts.setup.opencode import PluginFile
from shellsift.hosts.setup.targets import Target


def has_project(context: Context) -> bool:
    """In the home, a project's files would be the user's own."""
    too_wide = (context.disk.resolve(context.home), "/")
    return context.project[0] == "/" and context.project not in too_wide


def scopes(context: Context) -> tuple[bool, ...]:
    """The values of `in_project` that mean something here."""
    return (False, True) if has_project(context) else (False,)


def is_shared(path: Path, *, in_project: bool) -> bool:
    """Whether the file is meant to be committed, and so must hold no path of this machine."""
    return in_project and ".local" not in path.suffixes


def install(target: Target, context: Context, *, in_project: bool, is_resident: bool) -> list[File]:
    """The files as they should be, in an order in which each works without the next."""
    path = target.files(context, in_project=in_project)[0]
    shared = is_shared(path, in_project=in_project)
    if target.name == "opencode":
        plugin = PluginFile(path)
        plugin.register(lines.words("hook", target.name, is_shared=shared))
        return [plugin]
    hooks = HookFile(path, target)
    was_resident = target.name == "claude-code" and any(h.is_resident for h in hooks.handlers())
    hooks.register(resident.HANDLER if is_resident else hooks.command_handler(is_shared=shared))
    if not is_resident and not was_resident:
        return [hooks]
    server = resident.ServerFile(context, in_project=in_project)
    if is_resident:
        server.register()
        return [server, hooks]
    server.remove()
    return [hooks, server]


def uninstall(
    target: Target, context: Context, *, in_project: bool, only_resident: bool
) -> list[File]:
    files: list[File] = []
    for path in target.files(context, in_project=in_project):
        if target.name == "opencode":
            files.append(plugin := PluginFile(path))
            plugin.remove()
        else:
            files.append(hooks := HookFile(path, target))
            hooks.remove(lambda handler: handler.is_resident or not only_resident)
    if target.name == "claude-code":
        files.append(server := resident.ServerFile(context, in_project=in_project))
        server.remove()
    return files


def hook_files(target: Target, context: Context) -> Iterator[HookFile]:
    """The user's and the project's files of hooks, but for those that cannot be read."""
    for in_project in scopes(context) if target.events else ():
        for path in target.files(context, in_project=in_project):
            try:
                yield HookFile(path, target)
            except SetupError:
                continue


def predecessors(target: Target, context: Context) -> Iterator[str]:
    """A sentence on each kjell or cmd-guard hook that is registered with the agent."""
    for file in hook_files(target, context):
        theirs = [" ".join([h.line, *h.words]) for h in file.handlers() if not h.is_ours]
        for name in filter(None, dict.fromkeys(map(lines.predecessor, theirs))):
            yield f"{name} is still registered in {file.path}, and goes on approving by its rules"
