"""Tells whether a shell command only reads, without running it."""

from __future__ import annotations

from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike

    from shellsift.engine import Engine
    from shellsift.policy.result import Result

__all__ = ["Result", "classify"]
__version__ = "0.1.0"

_engines: list[Engine] = []


def __getattr__(name: str) -> object:
    """`Result` is imported on request, so that the hook can choose how its modules are found."""
    if name != "Result":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return imported("shellsift.policy.result", name)


def classify(
    command: str, cwd: str | PathLike[str] | None = None, shell: str | None = None
) -> Result:
    """Judge `command` as if it ran in `cwd`, under the user's and that project's settings.

    `shell` is "bash" (the default; the answer holds for zsh too), "sh", "powershell", "nushell"
    or "cmd". Raises ValueError for any other. A command that is not understood raises nothing:
    its classification is "unknown".
    """
    if not _engines:
        _engines.append(imported("shellsift.engine", "Engine")())
    language = "bash" if shell is None else imported("shellsift.engine", "shell_named")(shell)
    return _engines[0].judge(command, _engines[0].context(cwd), language)
