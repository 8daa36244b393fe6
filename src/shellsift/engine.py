"""The one way through, from a command to a result, that every interface uses."""

from __future__ import annotations

import os

from shellsift.context import Context, directory_of, home_of
from shellsift.dispatch import analyse
from shellsift.languages import SHELLS
from shellsift.lazy import imported
from shellsift.policy import settings as settings_module
from shellsift.policy.decide import decide
from shellsift.policy.result import SEVERITY, STRICTNESS
from shellsift.policy.settings import Agent, Watch, folder
from shellsift.programs.catalog import Catalog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from shellsift.policy.result import Result
    from shellsift.policy.settings import Settings

_NO_AGENT = Agent()
_ALIASES = {"pwsh": "powershell", "nu": "nushell", "dash": "sh"}
_MAX_DIRECTORIES = 256


def shell_named(name: str | None) -> str:
    """One of `SHELLS`, by any of its usual names. Raises ValueError for another."""
    shell = (name or "bash").lower().removesuffix(".exe")
    shell = _ALIASES.get(shell, shell)
    if shell not in SHELLS:
        raise ValueError(f"unknown shell {name!r}: use one of {', '.join(SHELLS)}")
    return shell


class Engine:
    """Judges commands. It keeps specs and settings between them, until their files change."""

    def __init__(self, environ: Mapping[str, str] = os.environ, log: str | None = None) -> None:
        self.environ = environ
        self.log = log  # "info" or "debug", whatever the settings say; "off" for never
        self.catalog = Catalog(folder("cache", home_of(environ), environ))
        self._settings: dict[tuple[str | None, ...], tuple[Settings, Watch]] = {}

    def context(self, cwd: str | os.PathLike[str] | None = None) -> Context:
        """A new request's view of the world."""
        return Context(directory_of(cwd), home_of(self.environ), self.environ, self.catalog)

    def settings(self, context: Context) -> Settings:
        key = (context.cwd, context.project, context.home, self.environ.get("XDG_CONFIG_HOME"))
        known = self._settings.get(key)
        if known is None or not known[1].is_current():
            if len(self._settings) >= _MAX_DIRECTORIES:
                self._settings.clear()
            watch = Watch()
            known = self._settings[key] = (settings_module.find(context, watch), watch)
        return known[0]

    def judge(
        self,
        command: str,
        context: Context,
        shell: str = "bash",
        agent: Agent = _NO_AGENT,
        settings: Settings | None = None,
    ) -> Result:
        """Judge one command. `context` serves no other; `settings` default to those on disk."""
        settings = settings or self.settings(context)
        context.catalog = settings.catalog or self.catalog
        result = decide(command, analyse(command, shell, context), context, settings, agent)
        if settings.untrusted_catalog is not None:
            context.catalog = settings.untrusted_catalog
            other = decide(command, analyse(command, shell, context), context, settings, agent)
            verdict = max(result.classification, other.classification, key=SEVERITY.__getitem__)
            result = max(result, other, key=_strictness)
            result.classification = verdict
        level = self.log or settings.log
        if level not in (None, "off"):
            imported("shellsift.policy.log", "append")(result, context, level)
        return result


def _strictness(result: Result) -> tuple[int, int]:
    return STRICTNESS[result.decision], SEVERITY[result.classification]
