"""Whether a file of settings, which usually holds no credential, may hold one."""

from __future__ import annotations

import re

from shellsift import shapes
from shellsift.policy.masking import TOKEN_FORMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.disk import Disk

_TELLING = (
    r"token|(?<!by)(?<!com)pass|secret|credential|extraheader|auth(?!or\b|or[^i])"
    r"|(?<!signing)(?<!ssl)keys?(?![a-z]|[_-]name)|(?<![${])pwd(?!_dir)|(?<![a-z])(?:pw|pat|dsn)\b"
)
# A telling word in a name, the rest of that name, and the start of its value with the next line's.
_SETTING = re.compile(
    rf"""(?:{_TELLING})[\w.-]{{0,80}}(?:["']?[ \t]{{0,80}}[=:]|"(?= ))[ \t]{{0,80}}"""
    r"(?=(.{0,300}\n?.?))"
)
# A switch, the name of a place where the credential is kept, or no value.
_NO_CREDENTIAL = re.compile(
    r'("?)(?:true|false|\$\w+|\$\{\w+(?::?[-?])?\}|\$\((?!echo|printf)[^()<]*\))\1'
    r"[ \t\r]*(?:\n|$|\s#)"
    r"""|(?:""|'')?[ \t\r]*(?:\n(?![ \t])|\Z)"""
)
_LOGIN = re.compile(
    r"://(?!git@)[^/\s@]{1,500}@|@tcp\(|(?:://|proxy ?= ?)[^\s@:/]{0,200}:(?!\d+/)[^\s@]{1,500}@"
)


def may_hold_credential(disk: Disk, path: str) -> bool:
    if not shapes.is_exact(path):
        return False  # each match is looked at
    content = disk.read(path)
    if content is None:
        return disk.exists(path)
    text = content.decode(errors="replace")
    if _LOGIN.search(text) or re.search(TOKEN_FORMS, text):
        return True
    values = (found[1] for found in _SETTING.finditer(text.lower()))
    return not all(map(_NO_CREDENTIAL.match, values))
