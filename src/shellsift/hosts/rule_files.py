"""Reads the settings files of hosts that allow comments in their JSON."""

from __future__ import annotations

import json
import re

from shellsift.disk import read_regular
from shellsift.limits import MAX_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.policy.settings import Agent

_STRING_OR_COMMENT = r'"(?:[^"\\]|\\.)*+"?|//[^\r\n]*|/\*.*?(?:\*/|\Z)'


def without_comments(text: str) -> str:
    """`text` with spaces in place of its comments, so that every position stays as it was."""

    def blank(found: re.Match[str]) -> str:
        return found[0] if found[0][0] == '"' else re.sub(r"[^\r\n]", " ", found[0])

    if "//" not in text and "/*" not in text:
        return text
    return re.sub(_STRING_OR_COMMENT, blank, text, flags=re.DOTALL)


def listed(path: str, agent: Agent, *keys: str) -> list[str]:
    """The strings listed under the dotted keys.

    A file that could hide a denial becomes a problem of `agent`, which then approves nothing.
    """
    try:
        text = without_comments(read_regular(path, MAX_FILE).decode("utf-8-sig"))
        settings = json.loads(text) if text.strip() else {}
        return [item for key in keys for item in _strings(settings, key)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError, RecursionError) as error:
        agent.problems.append(f"{path}: {error}")
        return []


def _strings(value: Any, key: str) -> list[str]:
    for name in key.split("."):
        if not isinstance(value, dict):
            raise ValueError(f"`{key}` must be inside an object")
        if (value := value.get(name)) is None:
            return []
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"`{key}` must be a list of strings")
    return value
