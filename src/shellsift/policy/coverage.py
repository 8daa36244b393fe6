"""How much of a part an allow covers: its own run, but no secret and no change of settings."""

from __future__ import annotations

from shellsift import shapes
from shellsift.context import is_within
from shellsift.disk import portable
from shellsift.effects import Kind
from shellsift.policy import paths
from shellsift.policy.secrets import Secrets
from shellsift.policy.settings import READING, VERB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.effects import Part
    from shellsift.policy.result import Finding, Rule
    from shellsift.policy.rules import Rules


def cover(rules: Rules, part: Part, own: list[Finding], reach: int, rule: Rule) -> None:
    """Approve what an allow in the user's settings covers."""
    if reach == READING:  # but names match in any letter case
        own = [f for f in own if f.effect and f.effect.kind is Kind.UNKNOWN and f.effect.target]
    elif objection := _objection(rules, part, own, reach):
        for finding in own:
            finding.reason += f"; {rule.name} does not cover it, as {objection}"
        return
    for finding in own:
        if not finding.is_secret:
            finding.decision, finding.rule = "allow", rule


def cover_in_project(rules: Rules, part: Part, own: list[Finding], rule: Rule) -> None:
    """The same for an agent's allow, which never reaches a part that may write elsewhere."""
    project = rules.context.project
    directory = part.place.directory if part.place else shapes.ANY
    for shape in (directory, *_named_paths(part), *_written(own)):
        found = paths.resolved(rules.context, shape)
        if found is None or not all(
            is_within(path, project) or path == "/dev/null" for path in found
        ):
            return
    cover(rules, part, [finding for finding in own if finding.decision == "pass"], VERB, rule)


def cover_listed_path(rules: Rules, finding: Finding, target: str) -> None:
    """Approve a write to one of the `write_paths`."""
    found = paths.resolved(rules.context, target)
    if found is None or any(_harm(rules, finding.part, path) for path in found):
        return
    for pattern, rule in rules.settings.write_paths:
        is_directory = "*" not in pattern.rpartition("/")[2]
        if all(paths.matches(pattern, path, or_below=is_directory) for path in found):
            finding.decision, finding.rule = "allow", rule
            return


def _written(own: list[Finding]) -> list[str]:
    effects = (finding.effect for finding in own if finding.effect)
    return [effect.target for effect in effects if effect.kind is Kind.WRITES and effect.target]


def _named_paths(part: Part) -> Iterator[str]:
    """Each argument, and each option's attached value, taken as a path."""
    for word in part.words[1:] if part.place else ():
        text = word.shape
        if text[:1] == "-":
            text = text.partition("=")[2] if "=" in text else text.lstrip("-")[1:]
        for name in dict.fromkeys((text, text.partition("=")[2])):
            if name and len(name) < 1000 and part.place:
                yield part.place.path(name)


def _objection(rules: Rules, part: Part, own: list[Finding], reach: int) -> str | None:
    context = rules.context
    if part.place is not None and part.place.remote:
        return "it runs on another machine"
    if part.label.rpartition("/")[2].lower().removesuffix(".exe") == "shellsift":
        return "only the user changes shellsift's settings"
    if reach == VERB and any(word.may_be_option for word in part.words):
        return "an argument could be any option"
    written = _written(own)
    changes = any(finding.verdict == "write" for finding in own)
    secrets = Secrets(context, rules.settings)
    for shape in dict.fromkeys((*written, *_named_paths(part))):
        found = paths.resolved(context, shape)
        if found is None:
            if shape in written:
                return "the path that it writes is not known"
            continue
        is_written = shape in written
        for path in found:
            if not is_written and (secrets.named(shape) or secrets.named(path)):
                return f"{shapes.show(shape)} may hold a secret"
            if is_written and reach == VERB and not _is_scratch(rules, path):
                return "it writes outside the project"
            if is_written or changes:
                if harm := _harm(rules, part, path, is_certain=is_written):
                    return harm
            elif reach == VERB and paths.is_protected(context, path, or_above=False):
                return "it names the settings of shellsift, git or an agent"
    return None


def _is_scratch(rules: Rules, path: str) -> bool:
    context = rules.context
    temporary = portable(context.environ.get("TMPDIR") or "/tmp")
    places = (context.project, context.disk.resolve("/tmp"), context.disk.resolve(temporary))
    is_at_home = is_within(path, context.disk.resolve(context.home))
    return any(is_within(path, place) for place in places[: 1 if is_at_home else 3])


def _harm(rules: Rules, part: Part, path: str, *, is_certain: bool = True) -> str | None:
    """Why no rule may approve a write to the resolved `path`."""
    context = rules.context
    only_adds = part.program in ("mkdir", "touch")
    if paths.is_protected(context, path, or_above=is_certain and not only_adds):
        return "it may change the settings of shellsift, git or an agent"
    parent = path.rpartition("/")[0]
    for seen in rules.relied_on:
        seen = context.disk.resolve(seen)
        is_listing = seen == parent and context.disk.was_listed(seen)
        is_removed = is_certain and not only_adds and is_within(seen, path)
        # `git add .` names the project, which any glob beside it has listed.
        if seen == path != context.project or is_removed or (is_listing and is_certain):
            return "the rest of the command was judged by what is there now"
    entered = map(context.disk.resolve, context.disk.entered)
    if is_certain and not only_adds and any(is_within(directory, path) for directory in entered):
        return "the command also moves into it"
    return None
