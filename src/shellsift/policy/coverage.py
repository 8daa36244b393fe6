"""How much of a part an allow covers: its own run, but no secret and no change of settings."""

from __future__ import annotations

from shellsift import shapes
from shellsift.context import is_within
from shellsift.disk import portable
from shellsift.effects import Kind
from shellsift.policy import paths
from shellsift.policy.arguments import LAUNCHERS, may_change_them, named_paths
from shellsift.policy.names import is_understood
from shellsift.policy.protected import Protected
from shellsift.policy.secrets import Secrets
from shellsift.policy.settings import READING, VERB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.effects import Part
    from shellsift.policy.result import Finding, Rule
    from shellsift.policy.rules import Rules
    from shellsift.programs.spec import Spec

_SETTINGS = "it may change the settings of shellsift, git or an agent"
_RELIED_ON = "the rest of the command was judged by what is there now"
_OUR_CHANGES = ("trust", "install", "uninstall", "init", "replay")
_ONLY_ADD = ("mkdir", "touch")
_ONLY_REMOVE = ("rm", "rmdir", "unlink")
# Their specs name no one path that they write, as it may be any that they are given, or below it.
_MOVERS = ("mv", "ln", "cp", "rsync", "install", "tar", "unzip", "chmod", "chown", "find")
_GLOBAL = ("-g", "--global", "--location=global", "--system")


class Coverage:
    """Approves the findings of one command that a rule covers."""

    def __init__(self, rules: Rules) -> None:
        self.context = rules.context
        self.settings = rules.settings
        self.relied_on = rules.relied_on
        self.parts = [part for part in rules.root.walk() if part.program or part.effects]
        self.protected = Protected(self.context, self.settings.files)

    def by_allow(self, part: Part, own: list[Finding], reach: int, rule: Rule) -> None:
        """Approve what an allow in the user's settings covers."""
        if reach == READING:  # but names match in any letter case
            own = [f for f in own if f.effect and f.effect.kind is Kind.UNKNOWN and f.effect.target]
        elif objection := next(self._objections(part, reach), None):
            for finding in own:
                finding.reason += f"; {rule.name} does not cover it, as {objection}"
            return
        for finding in own:
            if not finding.is_secret:
                finding.decision, finding.rule = "allow", rule

    def by_agent(self, part: Part, own: list[Finding], rule: Rule) -> None:
        """The same for an agent's allow, which never reaches a part that may write elsewhere."""
        if part.place is None or part.program == "find":  # Claude Code asks about `find -delete`
            return
        for shape in (part.place.directory, *named_paths(part, self.context), *_written(part)):
            for path in paths.resolved(self.context, shape) or [shapes.ANY]:
                if not is_within(path, self.context.project) and path != "/dev/null":
                    return
        self.by_allow(part, [finding for finding in own if finding.decision == "pass"], VERB, rule)

    def by_write_paths(self, finding: Finding, target: str) -> None:
        """Approve a write to one of the `write_paths`."""
        part, found = finding.part, paths.written(self.context, target)
        if found is None or any(self._harm(part, path) for path in found):
            return
        for pattern, rule in self.settings.write_paths:
            is_directory = "*" not in pattern.rpartition("/")[2]
            if all(
                paths.matches(pattern, path, or_below=is_directory)
                or (pattern == f"{path}/**" and self._only_adds(part, path))
                for path in found
            ):
                finding.decision, finding.rule = "allow", rule
                return

    def _objections(self, part: Part, reach: int) -> Iterator[str]:
        if part.place is not None and part.place.remote:
            yield "it runs on another machine"
        if _changes_settings(part):
            yield _SETTINGS
        if part.program in LAUNCHERS and not _runs_a_script(part):
            yield "the command that it runs is not known"
        if not is_understood(part) and (spec := self._spec(part)):
            for option in _abbreviated(part, spec):
                yield f"{option} could stand for an option that names a program"
        if part.program == "ln" and self._others_use_paths(part):
            yield "the rest of the command may follow the link"
        if reach == VERB:
            yield from self._beyond_the_verb(part)
        written = _written(part)
        for shape in written:
            yield from self._objections_to_writing(part, shape, reach)
        for shape in named_paths(part, self.context):
            if shape not in written:
                yield from self._objections_to_naming(part, shape, reach)

    def _beyond_the_verb(self, part: Part) -> Iterator[str]:
        spec = self._spec(part) if is_understood(part) else None
        for before, word in zip(part.words, part.words[1:], strict=False):
            option = spec and not word.many and spec.option(before.known)
            if word.may_be_option and not (option and option.roles and not option.optional):
                yield "an argument could be any option"
        if _has(part, Kind.WRITES) and any(word.text in _GLOBAL for word in part.words):
            yield "it writes outside the project"
        directory = part.place.directory if part.place else shapes.ANY
        for path in paths.resolved(self.context, f"{directory}/.") or [shapes.ANY]:
            is_scratch = self._is_temporary(path) and not _has(part, Kind.RUNS)
            if not self._is_in_project(path) and not is_scratch:
                yield "it runs outside the project"

    def _objections_to_writing(self, part: Part, shape: str, reach: int) -> Iterator[str]:
        found = paths.written(self.context, shape)
        if found is None:
            yield "the path that it writes is not known"
        for path in found or ():
            if reach == VERB and not (self._is_in_project(path) or self._is_temporary(path)):
                yield "it writes outside the project"
            if harm := self._harm(part, path, is_alone=len(self.parts) == 1):
                yield harm

    def _objections_to_naming(self, part: Part, shape: str, reach: int) -> Iterator[str]:
        secrets = Secrets(self.context, self.settings)
        found = paths.resolved(self.context, shape)
        is_mover = part.program in _MOVERS
        if found is None and is_mover:
            yield "the path that it writes is not known"
        for path in found or ():
            if secrets.named(shape) or secrets.named(path):
                yield f"{shapes.show(shape)} may hold a secret"
            if reach == VERB and not self._is_in_reach(part, path) and self._is_a_path(path):
                yield f"{shapes.show(shape)} is outside the project"
            if not may_change_them(part):
                continue
            if self.protected.holds(path) and (reach == VERB or not _is_script(part, shape)):
                yield _SETTINGS
            if is_mover and path != self.context.project and self.protected.is_below(path):
                yield _SETTINGS
            if _has(part, Kind.WRITES) and len(self.parts) > 1 and self._is_relied_on(path):
                yield _RELIED_ON

    def _harm(self, part: Part, path: str, *, is_alone: bool = False) -> str | None:
        """Why no rule may approve a write to the resolved `path`."""
        disk = self.context.disk
        may_remove = not self._only_adds(part, path)
        if self.protected.holds(path) or (may_remove and self.protected.is_below(path)):
            return _SETTINGS
        if is_alone:
            return None
        if self._upsets(part, path, may_remove):
            return _RELIED_ON
        parent = path.rpartition("/")[0]
        while parent and shapes.is_exact(parent) and not disk.exists(parent):  # it may be made too
            if self._upsets(part, parent, may_remove=False):
                return _RELIED_ON
            parent = parent.rpartition("/")[0]
        if may_remove and any(is_within(disk.resolve(d), path) for d in disk.entered):
            return "the command also moves into it"
        return None

    def _upsets(self, part: Part, path: str, may_remove: bool) -> bool:
        """Whether a write to `path` changes something that the analysis took from the disk."""
        disk, parent = self.context.disk, path.rpartition("/")[0]
        for seen in map(disk.resolve, self.relied_on):
            if seen == path and (may_remove or not disk.is_directory(path)):
                return True
            is_listed = seen == parent and part.program not in _ONLY_REMOVE
            if (may_remove and is_within(seen, path)) or (is_listed and disk.was_listed(seen)):
                return True
        return False

    def _is_relied_on(self, path: str) -> bool:
        # `ruff format .` names the project, which any glob beside it has listed.
        resolve = self.context.disk.resolve
        return path != self.context.project and path in map(resolve, self.relied_on)

    def _only_adds(self, part: Part, path: str) -> bool:
        """Whether what is at `path` stays. Each file that cp puts in a directory is judged too."""
        is_into = part.program == "cp" and self.context.disk.is_directory(path)
        return is_into or part.program in _ONLY_ADD

    def _is_in_reach(self, part: Part, path: str) -> bool:
        """Whether a preset's verb may be given `path`: no code or sources from elsewhere."""
        if self._is_in_project(path) or path == "/dev/null":
            return True
        if not self._is_temporary(path) or not may_change_them(part):
            return self._is_temporary(path)
        disk = self.context.disk
        others = (e for other in self.parts if other is not part for e in other.effects)
        targets = [effect.target or shapes.ANY for effect in others if effect.kind is Kind.WRITES]
        may_be_made = any(
            not shapes.is_exact(t) or is_within(disk.resolve(t), path) for t in targets
        )
        return shapes.is_exact(path) and not may_be_made and not disk.exists(path)

    def _is_in_project(self, path: str) -> bool:
        """Whether a preset's verb is at home there: in the project, or a worktree of it."""
        if is_within(path, self.context.project):
            return True
        disk, listed = self.context.disk, f"{self.context.project}/.git/worktrees"
        for name, _, _ in disk.entries(listed) or ():
            pointer = (disk.read(f"{listed}/{name}/gitdir") or b"").strip().decode(errors="replace")
            root, found, rest = portable(pointer).rpartition("/.git")
            is_named = found and not rest and root[:1] == "/" and root.isprintable()
            if is_named and is_within(path, disk.resolve(root)) and disk.exists(f"{root}/.git"):
                return True
        return False

    def _is_temporary(self, path: str) -> bool:
        resolve = self.context.disk.resolve
        places = ("/tmp", portable(self.context.environ.get("TMPDIR") or "/tmp"))
        is_at_home = is_within(path, resolve(self.context.home))
        return not is_at_home and any(is_within(path, resolve(place)) for place in places)

    def _is_a_path(self, path: str) -> bool:
        """`/api/users` is more likely the name of a test."""
        top = "/".join(path.split("/")[:2])
        return not shapes.is_exact(top) or self.context.disk.exists(top)

    def _others_use_paths(self, part: Part) -> bool:
        return any(e.target for other in self.parts if other is not part for e in other.effects)

    def _spec(self, part: Part) -> Spec | None:
        """The spec's level for the part's subcommand."""
        spec = self.context.catalog.spec(part.program or "")
        for name in part.subcommand:
            spec = spec and spec.subcommand(name)
        return spec


def _abbreviated(part: Part, spec: Spec) -> Iterator[str]:
    """Unlisted options that start like one whose value is run: `git fetch --upload-p=x`."""
    guarded = [
        name
        for name, (token, flag) in spec.tokens.items()
        if token.endswith(("=program", "=shell")) or (flag and flag.get("effect") == "runs")
    ]
    for word in part.words[1:]:
        given = word.known.partition("=")[0]
        is_unlisted = given[:2] == "--" and given != "--" and not spec.option(given)
        if is_unlisted and any(name.startswith(given) for name in guarded):
            yield given


def _has(part: Part, kind: Kind) -> bool:
    return any(effect.kind is kind for effect in part.effects)


def _written(part: Part) -> list[str]:
    return [e.target for e in part.effects if e.kind is Kind.WRITES and e.target]


def _changes_settings(part: Part) -> bool:
    """Whether it is git's or our own command for that, also through `python -m` or `uvx`."""
    if part.program == "git":
        return part.subcommand[:1] == ("config",)
    names = [word.known.rpartition("/")[2].lower().removesuffix(".exe") for word in part.words]
    if "shellsift" not in names:
        return False
    verb = part.words[names.index("shellsift") + 1 :][:1]
    return names[0] == "shellsift" or any(w.text in (None, *_OUR_CHANGES) for w in verb)


def _runs_a_script(part: Part) -> bool:
    """Whether a launcher's only doubt is a file that it names, not code from elsewhere."""
    is_from_input = any(e.kind is Kind.RUNS and e.span == part.span for e in part.effects)
    return is_understood(part) and not is_from_input


def _is_script(part: Part, shape: str) -> bool:
    """Whether `shape` is the file that the part runs, such as the script of an agent's skill."""
    spans = {effect.span for effect in part.effects if effect.kind is Kind.RUNS}
    place = part.place
    return any(place and w.span in spans and place.path(w.shape) == shape for w in part.words)
