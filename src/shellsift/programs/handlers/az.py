"""The Azure CLI: arguments loaded from files, replies that hold settings, and extensions."""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.programs.handlers.endpoints import check_labels
from shellsift.programs.handlers.lookahead import hidden_options, last_value
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_HARMLESS_FIELDS = """
    id name type kind location resourceGroup provisioningState runningStatus runningState state
    healthState timestamp createdTime duration active replicas trafficWeight fqdn hostName image
    latestRevisionName minReplicas maxReplicas linuxFxVersion alwaysOn minTlsVersion ftpsState
    documentEndpoint redisVersion statusMessage statusCode targetResource correlationId mode error
    latestReadyRevisionName traffic targetPort external cpu memory restartCount currentState
    http20Enabled healthCheckPath vnetRouteAllEnabled ipSecurityRestrictions isDisabled language
    invokeUrlTemplate slotSetting sku sslPort enableNonSslPort publicNetworkAccess
    attributes expires enabled updated created contentType x509ThumbprintHex
"""
_FREE_FORM = {"parameters", "outputs", "value"}  # any name below these is the user's own
# Not the names of resource groups, which may start with a dash.
_IDENTIFIERS = {
    "account show": ("id", "tenantId"), "account list": ("[].id",),
    "ad signed-in-user show": ("id",), "aks list": ("[].name", "[0].name"),
    "acr list": ("[].name", "[0].name"), "webapp list": ("[].name", "[0].name"),
    "keyvault list": ("[].name", "[0].name"), "storage account list": ("[].name", "[0].name"),
}  # fmt: skip
_EXTENSIONS = {
    "graph": "resource-graph", "log-analytics": "log-analytics",
    "app-insights": "application-insights", "pipelines": "azure-devops", "repos": "azure-devops",
    "boards": "azure-devops", "addon": "aks-preview", "cdn": "cdn", "afd": "cdn",
}  # fmt: skip


def parameters(call: Call, arguments: Arguments) -> Stream | None:
    """`@FILE` in any argument is replaced by the file's content."""
    hidden_options(call, arguments, inert=("-o", "--output", "--query"))
    check_labels(call, arguments.values("--account-name", "--vault-name"))
    if arguments.subcommand[:1] == ["acr"]:
        check_labels(call, arguments.values("-n", "--name", "-r", "--registry"))
    for word in call.words[1:]:
        is_open = word.text is None and shapes.may_split(word.shape)
        if is_open or word.shape.startswith("@") or "=@" in word.shape:
            call.unknown(f"may load the argument {word} from a file", word)
    return _identifiers(call, arguments)


def settings(call: Call, arguments: Arguments) -> None:
    """The reply holds variables, parameters or keys, unless a query picks other fields."""
    picks_only = imported("shellsift.programs.handlers.jmespath", "picks_only")
    if not picks_only(last_value(call, arguments, "--query"), _HARMLESS_FIELDS.split(), _FREE_FORM):
        call.discloses("may print variables, parameters or keys; --query can pick other fields")


def nested_settings(call: Call, arguments: Arguments) -> None:
    """As `settings`, where they lie below the top level, which is all that a table shows."""
    output = last_value(call, arguments, "-o", "--output")
    if output is None or output.text != "table" or last_value(call, arguments, "--query"):
        settings(call, arguments)


def extension(call: Call, arguments: Arguments) -> None:
    name = next(_EXTENSIONS[word] for word in arguments.subcommand if word in _EXTENSIONS)
    path = call.locate(f"{call.context.home}/.azure/cliextensions/{name}")
    if path is None or not call.disk.exists(path):
        call.unknown(f"installs the extension {name} if it is missing")


def _identifiers(call: Call, arguments: Arguments) -> Stream | None:
    """The output, if it is one id or plain name on each line, which can then be passed on."""
    query, output = (
        last_value(call, arguments, "--query"),
        last_value(call, arguments, "-o", "--output"),
    )
    if query is None or output is None or output.text != "tsv":
        return None
    if query.text not in _IDENTIFIERS.get(" ".join(arguments.subcommand), ()):
        return None
    return Stream(lines=(shapes.TOKEN,), single=arguments.subcommand[-1] == "show")
