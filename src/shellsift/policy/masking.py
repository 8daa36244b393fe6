"""Finds passwords and tokens in a command, so that logs and reports can leave them out."""

from __future__ import annotations

import re

MASK = "***"
_MAX_VALUES = 200

# One shell word, with its quotes and escapes.
_VALUE = (
    r"""((?:\\"[^"\n]{0,4000}?\\"|"(?:[^"\\\n]|\\.){0,4000}"|\$?'[^'\n]{0,4000}'|\\[^"\n]"""
    r"""|[^\s"'&;|)<\\]){1,4000}+)"""
)
_NAME = (
    r"(?:token|secret|passw|passphrase|pass\b|pwd(?<!\$pwd)|_pw\b|(?:api.?|account|\b|_)key\b"
    r"|credential|auth\b|sig\b)"
)
_VARIABLE = r'\\?"?\$\{?[A-Za-z_]\w*\}?\\?"?'
_QUOTED = r"""\$?(\\?["'])(.*?)\1(?:[,}\]].*)?$"""
TOKEN_FORMS = (
    r"\b(?-i:(gh[pousr]_\w{8,}|github_pat_\w{8,}|sk[-_][\w-]{16,}|xox\w-[\w-]{8,}|A[KS]IA\w{16}"
    r"|glpat-[\w-]{8,}|eyJ[\w.-]{20,}|AIza[\w-]{20,}|(?:npm_|hf_|pypi-)[A-Za-z0-9][\w-]{24,}))"
    r"|(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{8,200})"
)
"""Credentials that show by their form alone."""
_TOKEN_MARKS = (
    "gh", "sk-", "sk_", "xox", "akia", "asia", "glpat", "eyj", "aiza", "npm_", "hf_", "pypi-",
    "hooks",
)  # fmt: skip

# Each pattern with the words, one of which a text must hold for it to be worth compiling.
_PATTERNS = (
    (
        ("token", "secret", "pass", "pw", "key", "credential", "auth", "sig"),
        rf"""{_NAME}[\w.-]{{0,40}}\\?["']?\]?(?:\s{{0,4}}=\s{{0,4}}|\s{{0,4}}:\s{{0,4}}){_VALUE}""",
    ),
    (
        ("token", "secret", "pass", "pwd", "key", "credential", "auth"),
        rf"(?:\s--?[\w-]{{0,30}}?{_NAME}[\w-]{{0,20}}|\b\w{{0,30}}_(?:auth)?{_NAME}\w{{0,20}})"
        rf"[ \t]+(?!-){_VALUE}",
    ),
    (
        ("authorization", "cookie"),
        r"""(?:authorization|cookie)\\?["']?:\s{0,4}\\?["']?([^"'\n]{1,4000})""",
    ),
    (("bearer", "identified"), rf"(?:bearer|identified\sby)\s{{1,4}}{_VALUE}"),
    (("password",), r"password\s{1,4}'([^'\n]{1,4000})'"),
    (("://",), r"://[^\s/:@]{0,200}:(?!\d+/)([^\s@]{1,500}(?:@[^\s/@]{1,500})?)@"),
    (("://",), r"://([^\s/:@]{16,500})(?::[^\s/@]{0,500})?@"),
    (
        ("curl", "http", "wget"),
        r"""\s(?:-\w{0,5}[uUa]|--(?:proxy-)?user)[= ]?(?:["'][^\s:]{0,200}:([^"'\n]{1,500})"""
        r"""|[^\s:]{0,200}:([^\s"']{1,500})|["']?([^\s:"']{8,200}):)""",
    ),
    (
        ("mysql", "maria", "7z"),
        rf"\b(?:mysql\w*|mariadb|7z)\b[^\n|;]{{0,300}}?\s(?-i:-p)(?!\s){_VALUE}",
    ),
    (
        ("sshpass", "login", "-cli", "mongo"),
        rf"\b(?:sshpass|login|redis-cli|valkey-cli|mongo\w*)\b[^\n|;]{{0,300}}?\s(?-i:-[pa])\s?{_VALUE}",
    ),
    (
        ("sqlcmd", "zip", "ldap", "openssl", "curl", "redis", "secret"),
        r"(?:\b(?:sqlcmd|zip|unzip)\b[^\n|;]{0,300}?\s(?-i:-P)|\bldap\w+[^\n|;]{0,300}?\s(?-i:-w)"
        r"|\bopenssl\b[^\n|;]{0,300}?\s-k|\bcurl\b[^\n|;]{0,300}?\s(?-i:-b|--cookie)"
        r"|\bredis-cli\b[^\n|;]{0,300}?\sauth|\bsecret set\b[^\n|;]{0,300}?\s(?:-b|--body))"
        rf"[ =]{_VALUE}",
    ),
    (("--from-literal",), rf"--from-literal[ =][\w.-]{{1,100}}={_VALUE}"),
    (("stdin", "token"), rf"(?:-stdin|--with-token)[^\n|;]{{0,200}}?<<<\s{{0,4}}{_VALUE}"),
    (
        ("stdin", "sudo", "token"),
        rf"""\b(?:echo(?:\s-n)?|printf(?:\s["']?%s(?:\\n)?["']?)?)\s{_VALUE}"""
        r"\s{0,4}\|[^\n|;]{0,200}"
        r"(?:-stdin|--with-token|sudo (?-i:-S))",
    ),
    (_TOKEN_MARKS, TOKEN_FORMS),
    (("private key",), r"PRIVATE KEY-----([^-]{1,20000})"),
)


def secrets_in(text: str) -> list[str]:
    """The values in `text` that look like credentials, longest first."""
    lowered = text.lower()
    found = set()
    for words, pattern in _PATTERNS:
        if any(word in lowered for word in words):
            for match in re.finditer(pattern, text, re.IGNORECASE):
                word = next(filter(None, match.groups()))
                if not re.fullmatch(_VARIABLE, word):  # its name gives nothing away
                    quoted = re.match(_QUOTED, word)
                    found.add(quoted[2] if quoted else word)
    return sorted(found - {""}, key=len, reverse=True)


def mask(text: str, command: str | None = None) -> str:
    """`text` without its credentials, nor those of the `command` that it quotes from."""
    values = secrets_in(text if command is None else f"{command}\n{text}")
    if len(values) > _MAX_VALUES:
        return MASK
    for value in values:
        if len(value) >= 4:
            text = text.replace(value, MASK)
        else:  # too short to look for inside other words
            text = re.sub(rf"(?:(?<!\w)|(?<=-p)){re.escape(value)}(?!\w)", MASK, text)
    return text
