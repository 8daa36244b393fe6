"""The Azure CLI: arguments loaded from files, replies that hold settings, and extensions."""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.programs.handlers.endpoints import check_labels
from shellsift.programs.handlers.lookahead import hidden_options
from shellsift.values import Stream, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_HARMLESS_FIELDS = """
    id name type kind location resourceGroup provisioningState runningStatus runningState state
    healthState timestamp createdTime duration active replicas trafficWeight fqdn hostName image
    latestRevisionName minReplicas maxReplicas linuxFxVersion alwaysOn minTlsVersion ftpsState
    documentEndpoint redisVersion
"""
_FREE_FORM = {"parameters", "outputs", "value"}  # any name below these is the user's own
_EXTENSIONS = {
    "graph": "resource-graph", "log-analytics": "log-analytics",
    "app-insights": "application-insights", "pipelines": "azure-devops", "repos": "azure-devops",
    "boards": "azure-devops",
}  # fmt: skip


def parameters(call: Call, arguments: Arguments) -> None:
    """`@FILE` in any argument is replaced by the file's content."""
    hidden_options(call, arguments)
    check_labels(call, arguments.values("--account-name", "--vault-name"))
    if arguments.subcommand[:1] == ["acr"]:
        check_labels(call, arguments.values("-n", "--name", "-r", "--registry"))
    for word in call.words[1:]:
        is_open = word.text is None and shapes.may_split(word.shape)
        if is_open or word.shape.startswith("@") or "=@" in word.shape:
            call.unknown(f"may load the argument {word} from a file", word)


def settings(call: Call, arguments: Arguments) -> None:
    """The reply holds variables, parameters or keys, unless a query picks other fields."""
    picks_only = imported("shellsift.programs.handlers.jmespath", "picks_only")
    if not picks_only(arguments.value("--query"), _HARMLESS_FIELDS.split(), _FREE_FORM):
        call.discloses("may print variables, parameters or keys; --query can pick other fields")


def extension(call: Call, arguments: Arguments) -> None:
    name = next(_EXTENSIONS[word] for word in arguments.subcommand if word in _EXTENSIONS)
    path = call.locate(f"{call.context.home}/.azure/cliextensions/{name}")
    if path is None or not call.disk.exists(path):
        call.unknown(f"installs the extension {name} if it is missing")


def account_id(call: Call, arguments: Arguments) -> Stream | None:
    """`account show --query id -o tsv` prints one id, which can be passed on."""
    chosen = (arguments.value("--query"), arguments.value("-o", "--output"))
    texts = [word and word.text for word in chosen]
    is_id = texts in (["id", "tsv"], ["tenantId", "tsv"])
    return one_line(shapes.TOKEN) if is_id and arguments.subcommand[-1] == "show" else None
