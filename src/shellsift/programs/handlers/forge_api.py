"""`gh api` and `glab api`: only a GET and a GraphQL query are reads."""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.shapes import ANY
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_RAW = ("-f", "--raw-field")
_TYPED = ("-F", "--field", "--form")  # in these, a value that starts with @ names a file
_HEADERS = (
    "accept", "content-type", "x-github-api-version", "x-github-next-global-id", "graphql-features",
    "if-none-match", "if-modified-since", "cache-control", "time-zone", "range", "user-agent",
)  # fmt: skip
# Parts of an address below which a GET returns credentials.
_SECRET_PARTS = {
    "gh": ("secret-scanning",),
    "glab": (
        "variables",
        "triggers",
        "secure_files",
        "terraform",
        "pipeline_schedules",
        "settings",
    ),
}


def judge(call: Call, arguments: Arguments) -> None:
    for header in arguments.values("-H", "--header"):
        if header.text is None or header.inherited:
            call.unknown(f"the header {header} is not literal", header)
        elif header.text.partition(":")[0].lower() not in _HEADERS:
            call.unknown("the header is not known to leave the request as it is", header)
    for field in arguments.values(*_TYPED):
        _check_upload(call, field)
    for body in arguments.values("--input"):
        call.unknown(f"sends the content of {body}", body)
    method = arguments.value("-X", "--method")
    name = "POST" if arguments.has(*_RAW, *_TYPED, "--input") else "GET"
    if method is not None:
        name = method.known.upper()
    for endpoint in arguments.operands[:1]:
        if endpoint.text in ("graphql", "/graphql") and name in ("GET", "POST"):
            _judge_queries(call, arguments)
        elif name in ("GET", "HEAD"):
            _judge_get(call, arguments, endpoint)
        elif shapes.is_exact(name):
            call.changes(f"sends a {name} request", method or endpoint)
            _reach(call, endpoint)
        else:
            call.unknown("the request's method is not known", method)


def _check_upload(call: Call, field: Word) -> None:
    key, _, value = field.known.partition("=")
    if field.known == "query=@-":
        return  # judged as a query
    if value[:1] == "@":
        call.reads(field.with_shape("/dev/stdin" if value == "@-" else value[1:]))
        call.unknown(f"sends the content of {shapes.show(value[1:])}", field)
    elif not shapes.is_exact(key) or value[:1] in (ANY, shapes.REF) or shapes.has_names(value[:1]):
        call.unknown(f"the field {field} could name a file to send", field)


def _judge_queries(call: Call, arguments: Arguments) -> None:
    for given in arguments.options:
        for field in given.values if given.name in (*_RAW, *_TYPED) else ():
            key, _, value = field.known.partition("=")
            is_typed = given.name in _TYPED
            if field.many or not shapes.is_exact(key) or key.startswith(("query[", "[", "]")):
                call.unknown(f"the field {field} could be a query that is not known", field)
            elif key != "query":
                continue
            elif is_typed and value == "@-":
                call.run_input("graphql")
            elif is_typed and ("{branch}" in value or ":branch" in value):
                call.unknown("the branch's name becomes part of the query", field)
            elif not (is_typed and value[:1] == "@"):
                call.run_code("graphql", field.with_shape(value))


def _reach(call: Call, endpoint: Word) -> None:
    """An endpoint is a path on the configured host, or a whole URL."""
    text = endpoint.known
    first = text.partition("/")[0].partition("?")[0]
    if ANY in text or shapes.has_names(first) or endpoint.inherited:
        call.unknown(f"the address {endpoint} is not literal", endpoint)
    elif ":" in first or text.startswith("//"):
        imported("shellsift.addresses", "contact_url")(call, endpoint)


def _judge_get(call: Call, arguments: Arguments, endpoint: Word) -> None:
    _reach(call, endpoint)
    for field in arguments.values(*_RAW, *_TYPED):  # they become part of the address
        if ANY in field.known or field.inherited:
            call.unknown(f"the field {field} is not literal", field)
        elif field.known == "query=@-":
            call.unknown("sends its input", field)
    path = endpoint.known.partition("#")[0].partition("?")[0]
    if "%" in path:
        path = imported("urllib.parse", "unquote")(path)
    parts = path.lower().split("/")
    if "graphql" in parts and "contents" not in parts:
        call.unknown("a GraphQL query in the address is not read", endpoint)
    for part in _SECRET_PARTS[call.part.label]:
        if part in parts:
            call.discloses(f"the {part} endpoint may return credentials", endpoint)
    for marker in ("/contents/", "/repository/files/"):
        if marker in path:
            _read_stored(call, endpoint, path.partition(marker)[2].removesuffix("/raw"))


def _read_stored(call: Call, at: Word, path: str) -> None:
    """A file in a hosted repository is as secret as one of that name in the project."""
    if path:
        call.reads(Word(f"{call.context.project}/{path}", at.span))


def read_file(call: Call, arguments: Arguments) -> None:
    for word in arguments.operands:
        _read_stored(call, word, word.known)
