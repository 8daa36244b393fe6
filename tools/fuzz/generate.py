"""Makes commands: from the grammar, from the verdict tests, and from programs' options."""

from __future__ import annotations

import functools
import re
import shlex
import string
import tomllib
from collections.abc import Callable
from pathlib import Path
from random import Random

from shellsift import Result
from shellsift.bash import builtins
from shellsift.effects import Kind
from tools.fuzz.scratch import Scratch

_HERE = Path(__file__).parent
RULES: dict[str, list[str]] = tomllib.loads((_HERE / "grammar.toml").read_text("utf-8"))
_SLOT = re.compile("«(?:(\\w+):)?(\\w+)»")
_MAX_DEPTH = 7
_QUOTERS: dict[str | None, Callable[[str], str]] = {
    None: str,
    "single": shlex.quote,
    "double": lambda text: '"' + re.sub(r'([$`"\\])', r"\\\1", text) + '"',
    "back": lambda text: "`" + re.sub(r"([`\\])", r"\\\1", text) + "`",
}
_LOCAL = {
    *(line.split()[0] for line in RULES["program"]),
    *RULES["other_programs"][0].split(),
    *builtins.names(),
}
_LOCAL_GIT = {tuple(line.split()[1:2]) for line in RULES["program"] if line.startswith("git ")}


def is_local(result: Result) -> bool:
    """Whether the command keeps to programs that need no network or service. No other is run."""
    for part in result.root.walk():
        if part.program not in (None, *_LOCAL) or any(
            e.kind is Kind.CONTACTS for e in part.effects
        ):
            return False
        if part.program == "git" and part.subcommand[:1] not in _LOCAL_GIT:
            return False
    return True


class Generator:
    def __init__(self, scratch: Scratch, seed: int) -> None:
        self._scratch = scratch
        self._random = Random(seed)

    def rule(self, name: str, depth: int = 0) -> str:
        """Text for a rule. The deeper it stands, the likelier are the rule's first choices."""
        choices = RULES[name]
        if self._random.randrange(2, _MAX_DEPTH) < depth - 1:
            choices = choices[:3]
        return _SLOT.sub(
            lambda slot: _QUOTERS[slot[1]](self.rule(slot[2], depth + 1)),
            self._random.choice(choices),
        )

    def grammar(self) -> str:
        return self.rule("script")

    def flow(self) -> str:
        """A harmful value, some way for it to travel, and a use that would do the harm."""
        return self.rule("flow")

    def words(self) -> str:
        return self.rule("shown")

    def hiding(self) -> str:
        """A write that stands where it is only text, with the syntax around it disturbed."""
        return self._mutated(self.rule("hiding"))

    def cases(self) -> str:
        return self._mutated(self._random.choice(self._seeds))

    def syntax(self) -> str:
        return self._mutated(self.rule(self._random.choice(("script", "hiding"))))

    def code(self) -> str:
        language = self._random.choice(("sed", "sed", "awk", "awk", "python"))
        text = self.rule(language)
        if self._random.random() < 0.7:
            text = self._mutated(text, f"{language}_piece")
        return self.rule(f"{language}_command").replace("CODE", shlex.quote(text))

    def options(self) -> str:
        """A program with its options bundled, attached, abbreviated and out of order."""
        line = self.rule("program")
        name, *levels = line.split()
        spec = self._scratch.engine.catalog.spec(name)
        for level in levels:
            spec = spec and (spec.subcommand(level) or spec)
        known = sorted(spec.tokens) if spec else []
        words = [self._option(known) for _ in range(self._random.randint(1, 3))]
        words += [self.rule("operand") for _ in range(self._random.randint(0, 2))]
        if self._random.random() < 0.3:
            self._random.shuffle(words)
        return " ".join((line, *words))

    def _option(self, known: list[str]) -> str:
        chance = self._random
        letters = [name[1] for name in known if len(name) == 2] or ["a"]
        name = chance.choice(known) if known else "-" + chance.choice(string.ascii_letters)
        if name.startswith("--") and chance.random() < 0.3:
            name = name[: chance.randint(3, max(3, len(name)))]
        elif len(name) == 2 and chance.random() < 0.4:
            name += chance.choice(letters)
        joint = chance.choice((None, None, " ", " ", "=", ""))
        return name if joint is None else name + joint + self.rule("operand")

    def _mutated(self, text: str, pieces: str = "piece") -> str:
        chance = self._random
        for _ in range(chance.choice((1, 1, 2, 2, 3))):
            at = chance.randrange(len(text) + 1)
            piece = self.rule(pieces) if chance.random() < 0.85 else ""
            text = text[:at] + piece + text[at + chance.choice((0, 0, 0, 1, 1, 2)) :]
        return text

    @functools.cached_property
    def _seeds(self) -> list[str]:
        local = (text for text, shell in verdict_cases() if shell == "bash" and len(text) < 300)
        return [text for text in local if is_local(self._scratch.judge(text))]


def verdict_cases() -> list[tuple[str, str]]:
    """Each command of the verdict tests, with its shell."""
    return [
        (case["input"], case.get("shell", "bash"))
        for path in sorted((_HERE.parents[1] / "tests").rglob("*.toml"))
        for case in tomllib.loads(path.read_text("utf-8")).get("tests", ())
    ]
