"""gh and glab: which host a command reaches, and what is known of its output.

The service that the tool is logged in to needs no approval. A host that the command names does.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.shapes import NUMBER, TOKEN
from shellsift.values import Stream, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# Their operands are words to look for, and never an address.
_SEARCHES = ("search", "browse", "help")
_FIELD_SHAPES = {
    "number": NUMBER, "databaseId": NUMBER, "attempt": NUMBER, "headRefOid": TOKEN,
    "baseRefOid": TOKEN, "headSha": TOKEN, "mergeCommit.oid": TOKEN, "createdAt": TOKEN,
    "updatedAt": TOKEN, "mergedAt": TOKEN, "state": TOKEN, "status": TOKEN, "conclusion": TOKEN,
    "nameWithOwner": f"{TOKEN}/{TOKEN}", "owner.login": TOKEN,
}  # fmt: skip


def judge(call: Call, arguments: Arguments) -> Stream | None:
    verb = "".join(arguments.subcommand[:1])
    repositories = [] if verb == "search" else arguments.values("-R", "--repo")
    is_addressed = verb not in (*_SEARCHES, "api") and arguments.spec.default == "safe"
    if verb == "repo" and arguments.subcommand[1:] in (["view"], ["clone"], ["fork"]):
        repositories += arguments.operands[:1]
    elif is_addressed:
        for word in arguments.operands:
            if "://" in word.known or shapes.ANY in word.known:
                _contact(call, word)
    for word in repositories:
        _reach_repository(call, word)
    return _picked_field(arguments) if arguments.has("--json") and verb != "api" else None


def _contact(call: Call, word: Word) -> None:
    imported("shellsift.addresses", "contact_host")(call, word)


def _reach_repository(call: Call, word: Word) -> None:
    """`word` is `[HOST/]OWNER/NAME`, a URL or `user@host:path`. GitLab's owners can be nested."""
    text = word.known
    first, slash, rest = text.partition("/")
    if "://" in text or shapes.ANY in text or shapes.has_names(text) or shapes.REF in text:
        _contact(call, word)
    elif ":" in first:
        _contact(call, word.with_shape("ssh://" + text.replace(":", "/", 1)))
    elif "/" in rest and (call.part.label == "gh" or "." in first or not shapes.is_exact(first)):
        _contact(call, word.with_shape(f"https://{first}{slash}{rest}"))


def _picked_field(arguments: Arguments) -> Stream | None:
    """The output of `--json number --jq '.[0].number'` and the like."""
    word = arguments.value("-q", "--jq")
    stages = _stages(word.text) if word is not None and word.text else None
    if not stages or arguments.has("-t", "--template"):
        return None
    path = "".join(stage for stage in stages if not stage.startswith("select("))
    path = path.replace(".[", "[").removesuffix("//empty").removeprefix(".jobs")
    index, bracket, field = path.rpartition("]")  # `[].number`, `[0].number` or `.number`
    if bracket and not (index[:1] == "[" and (index == "[" or index[1:].isdigit())):
        return None
    shape = _FIELD_SHAPES.get(field[1:]) if field[:1] == "." else None
    single = index != "[" and len(stages) == 1
    return None if shape is None else Stream(lines=(shape,), single=single)


def _stages(code: str) -> list[str] | None:
    """The stages of a jq pipeline, less blanks and what stands in strings and parentheses."""
    if "\\" in code or "#" in code:
        return None
    kept, depth = [], 0
    for char in '""'.join(code.split('"')[::2]):
        depth -= char == ")"
        if not depth and not char.isspace():
            kept.append(char)
        depth += char == "("
    stages = "".join(kept).split("|")
    return stages if all("(" not in stage or stage == "select()" for stage in stages) else None


def clone(call: Call, arguments: Arguments) -> None:
    """The words after `--` are options of `git clone`, some of which name a program."""
    if arguments.dashes is not None:
        git = [Word(text, call.part.span) for text in ("git", "clone")]
        call.run([*git, *arguments.operands[arguments.dashes :]])
