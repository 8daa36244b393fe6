"""The decision log: one line of `key=value` fields for each record, as kjell writes them.

A value that is not one plain word is a JSON string. When the file is full it becomes `log.1`.
"""

from __future__ import annotations

import json
import os
import stat
import sys
import time

from shellsift import report
from shellsift.disk import native
from shellsift.policy.masking import mask
from shellsift.policy.sources import folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from shellsift.context import Context
    from shellsift.policy.result import Result

MAX_SIZE = 5_000_000  # bytes in each of the two files
MAX_FIELD = 4000  # characters
_MAX_COMPONENTS = 100


def path_of(home: str, environ: Mapping[str, str]) -> str:
    return f"{folder('state', home, environ)}/log"


def append(result: Result, context: Context, level: str) -> None:
    """Record a decision. A log that cannot be written changes nothing."""
    now = time.time()
    stamp = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(now)) + f".{int(now % 1 * 1000):03}Z"
    # Cut well past what is kept, so that no credential is cut before it is recognised.
    source = result.command[: 8 * MAX_FIELD]

    def line(level: str, message: str, command: str, verdict: str, reason: str, **more: str) -> str:
        if len(result.command) > len(source):  # these may quote the part that was not searched
            command, reason = command.partition(" ")[0], "the command is too long to log whole"
        fields = {"time": stamp, "level": level, "msg": message, "command": mask(command, source)}
        fields |= {
            "input": shown,
            "classification": verdict,
            "reason": mask(reason, source),
            **more,
        }
        return " ".join(f"{key}={_quoted(value)}" for key, value in fields.items()) + "\n"

    shown = mask(source)
    components = list(report.Components(result))[:_MAX_COMPONENTS]
    lines = [line("DEBUG", "part", *part) for part in components] if level == "debug" else []
    first = next((c for c, verdict, _ in components if verdict == result.classification), "")
    lines.append(
        line(
            "INFO",
            "classified",
            first,
            result.classification,
            result.reason,
            decision=result.decision,
            rule=str(result.rule),
            cwd=native(context.cwd),
            project=native(context.project),
        )
    )
    try:
        _write(path_of(context.home, context.environ), "".join(lines).encode())
    except OSError:
        pass


def _quoted(value: str) -> str:
    value = value if len(value) <= MAX_FIELD else value[:MAX_FIELD] + "…"
    if value.isprintable() and value and not any(char in value for char in ' "=\\'):
        return value
    return json.dumps(value, ensure_ascii=not value.isprintable()).replace("\x7f", "\\u007f")


def _write(path: str, content: bytes) -> None:
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT
    for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"):
        flags |= getattr(os, name, 0)
    descriptor = os.open(path, flags, 0o600)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            return
        if status.st_mode & 0o077:
            os.chmod(path, 0o600)
        os.write(descriptor, content)  # one write, so parallel hooks never mix their lines
        is_full = status.st_size + len(content) > MAX_SIZE
        if is_full and sys.platform != "win32":
            import fcntl

            # Only one of several hooks may move it, or the second would replace the old half.
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.stat(path).st_ino == status.st_ino:
                os.replace(path, f"{path}.1")
    finally:
        os.close(descriptor)
    if is_full and sys.platform == "win32":  # there an open file cannot be moved
        os.replace(path, f"{path}.1")


def parse(line: str) -> dict[str, str] | None:
    """The fields of a record. None if the line is not one."""
    fields = {}
    decoder = json.JSONDecoder()
    line, position = line.rstrip("\r\n"), 0
    while position < len(line):
        equals = line.find("=", position)
        if equals < 0:
            return None
        if line[equals + 1 : equals + 2] == '"':
            try:
                value, end = decoder.raw_decode(line, equals + 1)
            except ValueError:
                return None
        else:
            end = (line + " ").index(" ", equals)
            value = line[equals + 1 : end]
        fields[line[position:equals]], position = value, end + 1
    return fields if "time" in fields and "msg" in fields else None
