"""Turns a user's spec, in kjell's format or ours, into a table like a built-in's.

It is merged over the built-in of that name as kjell merges it, but keeps the built-in's grammar.
A level with no grammar at all keeps kjell's meaning: unlisted options pass.
"""

from __future__ import annotations

from shellsift.programs.spec import Option, Spec, option_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.tomlcache import Table

WRAPS = "kjell"
"""The key under which a level or a flag keeps what kjell says of its inner command."""

SOURCES = {
    "next_arg_as_shell": "=shell",
    "next_arg_as_python": "=code:python",
    "trailing_args_as_shell": "",
}
_GRAMMAR = ("options", "operands", "style", "use")
_WRAPPING = ("recursive", "separator", "inner_command_position")
_MERGED = (*_WRAPPING, "default", "flags", "subcommands")


def merged(built_in: Table | None, user: Table, find: Callable[[str], Table | None]) -> Table:
    base = find(user["like"]) if "like" in user else built_in
    sets = (base or {}).get("sets", {}) | user.get("sets", {})
    return _level(base, user, sets, is_top=True) | ({"sets": sets} if sets else {})


def _verdict(word: str) -> str:
    return "safe" if word == "read" else word


def _level(base: Table | None, user: Table, sets: Table, *, is_top: bool) -> Table:
    table = _with_keys(base or {}, user, is_top)
    has_grammar = any(key in table for key in (*_GRAMMAR, "handler")) or (base and is_top)
    if not has_grammar and (base is None or table.get("default") == "safe"):
        table |= {"style": "open persistent", "operands": ["read..."]}
        if not is_top and table.get("default") != "safe":
            table["handler"] = "kjell:keeps_default"
    tokens = Spec(table | {"sets": sets}).tokens
    for flag in user.get("flags", ()):
        _add_flag(table, flag, tokens)
    for name, level in user.get("subcommands", {}).items():
        level = {"default": level} if isinstance(level, str) else level
        below = Spec(table | {"sets": sets}).subcommand(name)
        others = {key: other for key, other in table.get("subcommands", {}).items() if key != name}
        new = _level(below.table if below else None, level, sets, is_top=False)
        table["subcommands"] = others | {name: new}
    _add_wrapping(table, base or {}, user)
    return table


def _with_keys(base: Table, user: Table, is_top: bool) -> Table:
    """The keys that the user sets replace the built-in's, but options are added."""
    table = dict(base)
    if "default" in user:
        default = table["default"] = _verdict(user["default"])
        table.pop("reason", None)
        if default != "safe":  # nothing that the built-in approves here may outlive it
            table["flags"] = [_without_effect(f, "safe") for f in table.get("flags", ())]
            table["info"] = ""
            if not is_top:
                table.pop("subcommands", None)
        else:
            table |= _made_safe(base)
    table |= {key: value for key, value in user.items() if key not in _MERGED}
    if "options" in base and "options" in user:
        listed = set(map(option_name, user["options"].split()))
        kept = [token for token in base["options"].split() if option_name(token) not in listed]
        table["options"] = " ".join((*kept, user["options"]))
    return table


def _made_safe(base: Table) -> Table:
    """Where a built-in states a level's own verdict again: `npm run NAME`, `git commit -a`."""
    changed: Table = {}
    if base.get("operands", ())[:1] == ["runs"]:
        changed["operands"] = ["text", *base["operands"][1:]]
    if base.get("default") == "write" and "flags" in base:
        changed["flags"] = [_without_effect(flag, "write") for flag in base["flags"]]
    return changed


def _add_wrapping(table: Table, base: Table, user: Table) -> None:
    has_inner_flag = any(WRAPS in flag for flag in table.get("flags", ()))
    if "command" in base.get("operands", ()) or "handler" in base:  # the built-in knows better
        if has_inner_flag:
            table["flags"] = [f | {"effect": "runs"} if WRAPS in f else f for f in table["flags"]]
    elif user.get("recursive") or has_inner_flag:
        wraps = {key: user[key] for key in _WRAPPING if key in user}
        table[WRAPS] = wraps | {"default": table.get("default", "unknown")}
        table |= {"default": "safe", "handler": "kjell:wraps"}


def _without_effect(flag: Table, effect: str) -> Table:
    return {k: v for k, v in flag.items() if (k, v) != ("effect", effect)}


def _add_flag(table: Table, flag: Table, tokens: dict[str, tuple[str, Table | None]]) -> None:
    """Replace the first entry that shares a spelling, or else append."""
    effect = _verdict(flag.get("effect", "unknown"))
    source = flag.get("inner_command_source")
    new: Table = {k: v for k, v in flag.items() if not k.startswith("inner_command")}
    new["effect"] = "safe" if effect == "recursive" else effect
    if "values" in flag:
        new["values"] = {value: _verdict(verdict) for value, verdict in flag["values"].items()}
    if effect == "recursive" and not SOURCES.get(source or ""):
        new[WRAPS] = {"joins": bool(source), "ends": flag.get("inner_command_terminators", [])}
    suffix = SOURCES.get(source or "", "") if effect == "recursive" else "=" * ("values" in flag)
    new["flag"] = [_token(spelling, suffix, effect, tokens) for spelling in flag["flag"]]
    names = set(map(option_name, new["flag"]))
    flags = list(table.get("flags", ()))
    shared = next((f for f in flags if names.intersection(map(option_name, f["flag"]))), None)
    table["flags"] = [f for f in flags if f is not shared] + [new]
    if "options" in table:
        kept = [token for token in table["options"].split() if option_name(token) not in names]
        table["options"] = " ".join(kept)


def _token(
    spelling: str, suffix: str, effect: str, tokens: dict[str, tuple[str, Table | None]]
) -> str:
    """The spelling with its arity, which the built-in knows best."""
    if "=" in spelling or spelling not in tokens or suffix not in ("", "="):
        return spelling if "=" in spelling else spelling + suffix
    token = tokens[spelling][0]
    option = Option(token)
    if effect != "safe" or not option.roles:
        return token
    roles = ",".join(role if role in ("read", "tree") else "text" for role in option.roles)
    return f"{spelling}[={roles}]" if option.optional else f"{spelling}={roles}"
