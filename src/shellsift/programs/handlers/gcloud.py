"""gcloud: resources whose description holds an environment or a key."""

from __future__ import annotations

from shellsift.programs.handlers.endpoints import check_labels
from shellsift.programs.handlers.lookahead import hidden_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_QUIET = ("warning", "error", "critical", "none")
_FORMATS = ("value", "table", "csv", "json", "yaml", "get")
_HARMLESS_FIELDS = """
    name id state status location zone region url uri runtime entryPoint createTime updateTime
    startTime finishTime logUrl endpoint network subnetwork schedule currentMasterVersion
    currentNodeVersion currentNodeCount releaseChannel autopilot workloadIdentityConfig
    metadata.name metadata.labels metadata.creationTimestamp httpsTrigger.url serviceConfig.uri
    buildConfig.runtime spec.traffic spec.template.spec.serviceAccountName
    spec.template.spec.containers.image spec.template.spec.containers.resources
    spec.containers.image machineType networkInterfaces tags labels serviceAccounts scheduling
    creationTimestamp lastStartTimestamp quotas defaultServiceAccount disks.source disks.diskSizeGb
    disks.deviceName properties.machineType
"""


def shared_options(call: Call, arguments: Arguments) -> None:
    hidden_options(call, arguments)
    check_labels(call, arguments.values("--region", "--location", "--zone"))
    for word in arguments.values("--verbosity"):
        if word.text not in _QUIET:
            call.discloses("at this verbosity it logs requests", word)


def listed_fields(call: Call, arguments: Arguments) -> None:
    """The usual table is a summary, but another format can show all of each resource."""
    if arguments.has("--format", "--flatten"):
        described_fields(call, arguments)


def described_fields(call: Call, arguments: Arguments) -> None:
    chosen = arguments.value("--format")
    if arguments.has("--flatten") or chosen is None or not _is_harmless(chosen.text or ""):
        call.discloses("may print variables or keys; --format can pick other fields", chosen)


def _is_harmless(projection: str) -> bool:
    """Whether this is `FORMAT(KEY,...)` with harmless keys only."""
    name, _, keys = projection.partition("(")
    if name.removesuffix("[no-heading]") not in _FORMATS or not keys.endswith(")"):
        return False
    harmless = tuple(f"{field}." for field in _HARMLESS_FIELDS.split())
    paths = [_path(key) for key in keys[:-1].split(",") if key.strip() != "duration()"]
    return bool(paths) and all(
        p.replace(".", "").isalnum() and f"{p}.".startswith(harmless) for p in paths
    )


def _path(key: str) -> str:
    """`key` without its indexes, its label and a transform that only rewrites its value."""
    path, _, label = key.strip().partition(":label=")
    if label and not label.replace("_", "").isalnum():
        return key
    for decoration in ("[0]", "[]", ".date()", ".basename()"):
        path = path.replace(decoration, "")
    return path


def registry_images(call: Call, arguments: Arguments) -> None:
    """An image's name starts with the host that is sent the user's token."""
    for word in (*arguments.operands, *arguments.values("--repository")):
        host = (word.text or "").partition("/")[0]
        is_plain = host.replace(".", "").replace("-", "").isalnum()
        if not is_plain or not f".{host}".endswith((".gcr.io", ".pkg.dev")):
            call.unknown(f"{word} is not in one of Google's registries", word)
