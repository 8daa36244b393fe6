"""Which hosts may be contacted without a prompt."""

from __future__ import annotations

from shellsift.shapes import matches_any

_KNOWN = (
    "github.com", "api.github.com", "raw.githubusercontent.com", "example.com", "example.net",
    "example.org", "*.example.com", "*.example.net", "*.example.org", "*.example",
)  # fmt: skip
# A local server may answer these with its credentials.
_TELLING = ("secret", "env", "token", "credential", "password", "passwd", "heapdump", "key")


def is_loopback(host: str) -> bool:
    numbers = host.split(".")
    if len(numbers) == 4 and all(number.isdecimal() for number in numbers):
        return numbers[0] == "127" and all(len(n) < 4 and int(n) < 256 for n in numbers)
    return host in ("localhost", "::1") or host.endswith(".localhost")


def objection(target: str) -> tuple[str | None, bool]:
    """Why the defaults do not approve contacting `host/path`, and whether a secret is why."""
    host, _, path = target.partition("/")
    if matches_any(host, _KNOWN):
        return None, False
    if not is_loopback(host) and host != "0.0.0.0":
        return "which is not a listed host", False
    words = "".join(char if char.isalnum() else " " for char in path.lower()).split()
    is_telling = any(word.removesuffix("s") in _TELLING or "secret" in word for word in words)
    is_telling = is_telling or any(word.startswith(("environ", "config")) for word in words)
    if is_telling or "%" in path.partition("?")[0]:
        return "at a path that may serve secrets", is_telling
    return None, False
