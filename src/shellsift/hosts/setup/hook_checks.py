"""What `doctor` finds about one agent: whether our hooks are there, run, and answer rightly."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from shellsift.context import Context
from shellsift.engine import Engine
from shellsift.hosts.setup import checks, lines, plans, probes, resident
from shellsift.hosts.setup.checks import MEND, Check
from shellsift.hosts.setup.files import File, SetupError
from shellsift.hosts.setup.hooks import Handler, HookFile
from shellsift.hosts.setup.opencode import PluginFile
from shellsift.hosts.setup.targets import TRUST_IN_CODEX, Target


def agent(target: Target, context: Context) -> list[Check]:
    """Empty for an agent that is neither found nor set up."""
    found: list[Check] = []
    for in_project in plans.scopes(context):
        for path in target.files(context, in_project=in_project):
            place = _Place(target, context, path, in_project)
            try:
                found += place.plugin() if target.name == "opencode" else place.hooks()
            except SetupError as error:
                found.append(Check("problem", str(error), "mend the file; the agent reads it too"))
    if any(check.status == "ok" for check in found):
        found += _surroundings(target, context)
    elif not found and target.is_found(context):
        found.append(Check("note", "found, but not set up", f"shellsift install {target.name}"))
    return found


def _surroundings(target: Target, context: Context) -> Iterator[Check]:
    """What else bears on a hook that works."""
    yield from _switches(target, context)
    for text in plans.predecessors(target, context):
        yield Check("problem", text, "remove its hook from that file")
    ours = Engine(context.environ).settings(context)  # these have a section of their own
    for text in sorted(probes.messages(target, context) - {*ours.problems, *ours.notices}):
        yield Check("problem", text, MEND)
    if target.name == "claude-code":
        yield from checks.claude_allows(context)
    for text in target.notes:
        if text != TRUST_IN_CODEX or not _codex_trusts_a_hook(target, context):
            yield Check("note", text)


def _switches(target: Target, context: Context) -> Iterator[Check]:
    """The keys that turn off every hook, in whichever file ours is."""
    for file in plans.hook_files(target, context):
        for key, off in (("disableAllHooks", True), ("hooksConfig.enabled", False)):
            if file.document.get(key.split(".")) is off:
                yield Check("problem", f"{file.path}: `{key}` turns hooks off", "remove that key")


def _codex_trusts_a_hook(target: Target, context: Context) -> bool:
    try:
        config = File(target.user_folder(context) / "config.toml").before or ""
    except SetupError:
        return False
    return "hooks.json:permission_request:" in config


class _Place(NamedTuple):
    """One file that may hold our hook."""

    target: Target
    context: Context
    path: Path
    in_project: bool

    def problem(self, text: str, is_resident: bool = False) -> Check:
        """A problem that installing again mends."""
        arguments = self.target.name + " --project" * self.in_project
        fix = f"shellsift install {arguments}" + " --resident" * is_resident
        if self.path != self.target.files(self.context, in_project=self.in_project)[0]:
            fix = f"shellsift uninstall {arguments}; {fix}"  # `install` writes to another file
        return Check("problem", f"{self.path}: {text}", fix)

    def plugin(self) -> Iterator[Check]:
        file = PluginFile(self.path)
        if file.is_ours:
            words = file.words()
            file.register(words)  # gives `after` the text that `install` would write
            if not lines.is_ours(words) or (file.before or "").replace("\r", "") != file.after:
                yield self.problem("the plugin was edited, or is from another version")
            else:
                yield self.probed("", words, words)

    def hooks(self) -> Iterator[Check]:
        file = HookFile(self.path, self.target)
        ours = [handler for handler in file.handlers() if handler.is_ours]
        enabled = file.document.get(["enabledPlugins"])
        for name, is_on in enabled.items() if isinstance(enabled, dict) else ():
            if is_on and name.partition("@")[0] == "shellsift":
                yield self.probed("PreToolUse", ["shellsift", "serve"], ["shellsift", "serve"])
        events = {handler.event for handler in ours}
        if self.target.name == "claude-code" and "PermissionRequest" in events:
            events.add("PreToolUse")  # either works there
        for event in self.target.events if ours else ():
            if event not in events:
                yield self.problem(f"there is no hook on {event}")
        for handler in ours:
            yield self.handler(handler)

    def handler(self, handler: Handler) -> Check:
        tool = self.target.tool
        if not _selects(handler.matcher, tool):
            return self.problem(f"the matcher {handler.matcher!r} does not select {tool}")
        if not handler.is_resident:
            is_direct = isinstance(handler.table.get("args"), list)
            run = handler.words if is_direct else probes.through_shell(handler.line)
            return self.probed(handler.event, handler.words, run)
        if handler.table.get("input") != resident.HANDLER["input"]:
            return self.problem("the hook does not pass on the whole request", is_resident=True)
        for in_project in reversed(plans.scopes(self.context)):  # a project's server wins
            words = resident.ServerFile(self.context, in_project=in_project).words()
            if lines.is_ours(words):
                return self._replace(in_project=in_project).probed(handler.event, words, words)
        return self.problem("the hook's server is not registered", is_resident=True)

    def probed(self, event: str, words: list[str], run: list[str]) -> Check:
        """Try a hook. `words` are its program and arguments, and `run` starts it."""
        is_server = "serve" in words
        what = "the resident server" if is_server else f"the {event or 'plugin'} hook"
        if self.in_project and not _is_known(words):
            # A checkout's files are someone else's, and may name any program shellsift.
            return self.problem(f"{what} is not this installation's, so it was not run", is_server)
        if words[0] == "shellsift" and not shutil.which("shellsift"):
            fix = "put the folder that holds the shellsift program on PATH"
            return Check("problem", f"{self.path}: {what} does not find shellsift on PATH", fix)
        if fault := probes.fault(self.target, event, run, self.context):
            return self.problem(f"{what} {fault}", is_server)
        return Check("ok", f"{self.path}: {what} answers a read and a write as it should")


def _is_known(words: list[str]) -> bool:
    """Whether it starts this installation, or the one on `PATH`, with plain arguments."""
    for is_shared in (False, True):
        start = lines.words(is_shared=is_shared)
        if words[: len(start)] == start and all(
            re.fullmatch(r"[a-z=-]+", word) for word in words[len(start) :]
        ):
            return True
    return False


def _selects(matcher: object, tool: str) -> bool:
    if matcher in (None, "", "*"):
        return True
    try:
        return re.search(str(matcher), tool) is not None
    except re.error:
        return False
