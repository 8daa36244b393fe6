"""gcloud: resources whose description holds an environment or a key."""

from __future__ import annotations

import re

from shellsift.programs.handlers.endpoints import check_labels
from shellsift.programs.handlers.lookahead import hidden_options, last_value
from shellsift.shapes import TOKEN
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_QUIET = ("warning", "error", "critical", "none")
_FORMATS = ("value", "table", "csv", "json", "yaml", "get")
_DECORATION = (
    r"""\[\d*\]|\.(?:basename|len|list)\(\)|\.date\((?:"[\w%: -]*"|'[\w%: -]*'|tz=\w+)?\)"""
)
_LAYOUTS = ("", "no-heading", "box", "box,no-heading")
_HARMLESS_FIELDS = """
    name id state status location zone region url uri runtime entryPoint createTime updateTime
    startTime finishTime logUrl endpoint network subnetwork schedule currentMasterVersion
    currentNodeVersion currentNodeCount releaseChannel autopilot workloadIdentityConfig
    metadata.name metadata.labels metadata.creationTimestamp httpsTrigger.url serviceConfig.uri
    buildConfig.runtime spec.traffic spec.template.spec.serviceAccountName
    spec.template.spec.containers.image spec.template.spec.containers.resources
    spec.containers.image machineType networkInterfaces tags labels serviceAccounts scheduling
    creationTimestamp lastStartTimestamp quotas defaultServiceAccount disks
    properties.machineType cpuPlatform deletionProtection
    lastStopTimestamp shieldedInstanceConfig canIpForward description displayName statusDetail
    failureInfo images timeout buildTriggerId substitutions.BRANCH_NAME substitutions.COMMIT_SHA
    substitutions.SHORT_SHA substitutions.TRIGGER_NAME substitutions.REPO_NAME steps.id steps.name
    steps.status filename disabled github serviceAccount serviceAccountEmail availableMemoryMb
    environment serviceConfig.availableMemory serviceConfig.timeoutSeconds
    serviceConfig.maxInstanceCount serviceConfig.minInstanceCount serviceConfig.serviceAccountEmail
    serviceConfig.ingressSettings serviceConfig.vpcConnector buildConfig.entryPoint eventTrigger
    nodePools.name nodePools.version nodePools.status nodePools.autoscaling nodePools.management
    nodePools.config.machineType nodeConfig.machineType masterAuthorizedNetworksConfig
    privateClusterConfig networkConfig networkPolicy addonsConfig ipAllocationPolicy autoscaling
    maintenancePolicy loggingConfig monitoringConfig resourceLabels locations timeZone
    lastAttemptTime scheduleTime httpTarget.httpMethod rateLimits retryConfig
    spec.template.metadata.annotations spec.template.spec.timeoutSeconds
    spec.template.spec.containerConcurrency spec.template.spec.containers.ports
    spec.template.spec.containers.env.name spec.containers.env.name spec.containers.resources
    spec.serviceAccountName spec.template.spec.template.spec.containers.image
"""
# By group, the format in which `list` prints only names that the service keeps to plain characters.
_NAME_FORMATS = {
    "projects": ("value(projectId)", "value(project_id)"),
    "builds": ("value(id)",),
    "compute instances": ("value(name)",),
    "container clusters": ("value(name)",),
    "sql instances": ("value(name)",),
    "run services": ("value(name)", "value(metadata.name)"),
    "run revisions": ("value(name)", "value(metadata.name)"),
    "iam service-accounts": ("value(email)",),
}


def shared_options(call: Call, arguments: Arguments) -> Stream | None:
    hidden_options(call, arguments, inert=("--format", "--project", "--quiet"))
    check_labels(call, arguments.values("--region", "--location", "--zone"))
    check_labels(call, _places_in_names(arguments))
    for word in arguments.values("--verbosity"):
        if word.text not in _QUIET:
            call.discloses("at this verbosity it logs requests", word)
    return _names(call, arguments)


def _places_in_names(arguments: Arguments) -> Iterator[Word]:
    """The region in each `projects/P/locations/REGION/...`, which stands in for `--region`."""
    for word in (*(v for given in arguments.options for v in given.values), *arguments.operands):
        if word.shape.startswith(("projects/", "http://", "https://")):
            for place in re.findall(r"/(?:locations|regions|zones)/([^/]*)", word.shape):
                yield word.with_shape(place)


def _names(call: Call, arguments: Arguments) -> Stream | None:
    chosen = last_value(call, arguments, "--format")
    if (
        chosen is None
        or arguments.subcommand[-1:] != ["list"]
        or arguments.has("--flatten", "--uri")
    ):
        return None
    formats = _NAME_FORMATS.get(" ".join(arguments.subcommand[:-1]), ())
    return Stream(lines=(TOKEN,)) if chosen.text in formats else None


def listed_fields(call: Call, arguments: Arguments) -> None:
    """The usual table is a summary, but another format can show all of each resource."""
    if last_value(call, arguments, "--format") or arguments.has("--flatten"):
        described_fields(call, arguments)


def described_fields(call: Call, arguments: Arguments) -> None:
    chosen = last_value(call, arguments, "--format")
    if arguments.has("--flatten") or chosen is None or not _is_harmless(chosen.text or ""):
        call.discloses("may print variables or keys; --format can pick other fields", chosen)


def _is_harmless(projection: str) -> bool:
    """Whether this is `FORMAT(KEY,...)` with harmless keys only."""
    name, _, keys = projection.partition("(")
    name, _, attributes = name.removesuffix("]").partition("[")
    if name not in _FORMATS or attributes not in _LAYOUTS or not keys.endswith(")"):
        return False
    harmless = tuple(f"{field}." for field in _HARMLESS_FIELDS.split())
    # `get` ignores transforms, so there a lone `duration()` stands for the whole resource.
    computed = () if name == "get" else ("duration()",)
    paths = [_path(key) for key in keys[:-1].split(",") if key.strip() not in computed]
    return bool(paths) and all(
        p.replace(".", "").replace("_", "").isalnum() and f"{p}.".startswith(harmless)
        for p in paths
    )


def _path(key: str) -> str:
    """`key` without its indexes, its label and a transform that only rewrites its value."""
    path, _, label = key.strip().partition(":label=")
    if label and not label.replace("_", "").isalnum():
        return key
    return re.sub(_DECORATION, "", path)


def registry_images(call: Call, arguments: Arguments) -> None:
    """An image's name starts with the host that is sent the user's token."""
    for word in (*arguments.operands, *arguments.values("--repository")):
        host = (word.text or "").partition("/")[0]
        is_plain = host.replace(".", "").replace("-", "").isalnum()
        if not is_plain or not f".{host}".endswith((".gcr.io", ".pkg.dev")):
            call.unknown(f"{word} is not in one of Google's registries", word)
