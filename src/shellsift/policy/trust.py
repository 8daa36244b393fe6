"""Which projects' settings may loosen the rules: those whose content the user has confirmed.

The records are kept outside every project, in the state folder's `trust.json`:
`{"version": 1, "projects": {DIRECTORY: {GROUP: HASH}}}`. A group is a project's own settings,
or one file of an agent's.
"""

from __future__ import annotations

import json
from _blake2 import blake2b  # hashlib would load OpenSSL, which takes a quarter of the hook's time

from shellsift.disk import portable, read_regular
from shellsift.lazy import imported
from shellsift.limits import MAX_FILE
from shellsift.policy.sources import folder, main_worktree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.policy.sources import Watch

    Records = dict[str, dict[str, str]]

VERSION = 1


def path_of(context: Context) -> str:
    return f"{folder('state', context.home, context.environ)}/trust.json"


def digest(files: dict[str, bytes]) -> str:
    hashed = blake2b(digest_size=32)
    for name, content in sorted(files.items()):
        hashed.update(f"{name!a} {len(content)}\n".encode() + content)
    return hashed.hexdigest()


def read(context: Context) -> Records:
    """Raises ValueError, with the file's name, if the records cannot be read."""
    path = path_of(context)
    try:
        stored = json.loads(read_regular(path, 8 * MAX_FILE))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise ValueError(f"{path}: cannot be read: {error}") from None
    projects = stored.get("projects") if isinstance(stored, dict) else None
    if not isinstance(projects, dict) or not all(isinstance(g, dict) for g in projects.values()):
        raise ValueError(f"{path}: is not a file of trust records")
    if stored.get("version") != VERSION:
        raise ValueError(f"{path}: was written by a newer shellsift")
    return projects


def write(context: Context, records: Records) -> None:
    text = json.dumps({"version": VERSION, "projects": records}, indent=2, sort_keys=True)
    imported("shellsift.atomic", "write")(path_of(context), f"{text}\n".encode())


def is_trusted(
    context: Context, directory: str, group: str, files: dict[str, bytes], watch: Watch
) -> bool:
    if not watch.exists(path_of(context)):
        return False
    try:
        records = read(context)
    except ValueError:
        return False
    # A worktree's copy of the same files shares the trust of its checkout.
    owners = [directory, main_worktree(context) if directory == context.project else None]
    return digest(files) in (records.get(owner or "", {}).get(group) for owner in owners)


def checkout_of(context: Context, pointer: bytes) -> str | None:
    """The checkout of the worktree whose `.git` file holds `pointer`, if each names the other."""
    disk, project = context.disk, context.project
    named = portable(pointer[len("gitdir:") :].strip().decode(errors="replace"))
    if not named.isprintable():
        return None
    inside = disk.resolve(named if named.startswith("/") else f"{project}/{named}")
    main, found, _ = inside.rpartition("/.git/worktrees/")
    back = portable((disk.read(f"{inside}/gitdir") or b"").strip().decode(errors="replace"))
    if not found or not back or not back.isprintable():
        return None
    is_mutual = (
        disk.resolve(back if back.startswith("/") else f"{inside}/{back}") == f"{project}/.git"
    )
    return main if is_mutual else None
