"""kubectl and oc: which reads reach a Secret, which options name files, and what `exec` runs."""

from __future__ import annotations

import re

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.programs.handlers.lookahead import hidden_options
from shellsift.shapes import TOKEN
from shellsift.values import UNKNOWN, Stream, elsewhere, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

# The other formats, such as `go-template-file`, print a file.
_FORMATS = (
    "json", "yaml", "kyaml", "name", "wide", "jsonpath", "jsonpath-as-json", "go-template",
    "template", "custom-columns", "plaintext", "plaintext-openapiv2",
)  # fmt: skip
_QUIET_LEVELS = tuple("0123456")  # higher ones log headers and bodies
_SECRET_KINDS = ("secret", "oauthclient", "oauthaccesstoken", "oauthauthorizetoken")
_STATUS_PATHS = (
    "/healthz/", "/livez/", "/readyz/", "/version/", "/metrics/", "/apis/metrics.k8s.io/",
    "/apis/custom.metrics.k8s.io/", "/apis/external.metrics.k8s.io/", "/openapi/",
    "/.well-known/openid-configuration/",
)  # fmt: skip
_NODES = "/api/v1/nodes/"
_NODE_FIGURES = (
    "proxy/stats/summary", "proxy/metrics", "proxy/metrics/cadvisor", "proxy/metrics/resource",
    "proxy/healthz",
)  # fmt: skip
# Not the annotations: one of them repeats the whole object.
_SECRET_METADATA = (
    ".metadata.name", ".metadata.namespace", ".metadata.creationTimestamp", ".metadata.labels",
    ".metadata.ownerReferences", ".metadata.resourceVersion", ".metadata.uid", ".type", ".kind",
)  # fmt: skip
_LOOP = ["range .items[*]", "end"]
_SPACING = ('"\\n"', '"\\t"', '" "')
# Kinds whose names are DNS names, as `-o name` prints them, with their short forms. A role's
# name, for one, can hold blanks.
_PLAINLY_NAMED = {
    "pod": "po", "node": "no", "namespace": "ns", "service": "svc", "configmap": "cm",
    "persistentvolumeclaim": "pvc", "deployment.apps": "deploy", "statefulset.apps": "sts",
    "daemonset.apps": "ds", "job.batch": "job", "cronjob.batch": "cj",
    "replicaset.apps": "rs", "serviceaccount": "sa",
}  # fmt: skip
# Other options print a text of the caller's (`-L`, `--template`), help, or another server's reply.
_KEEP_NAMES = """
    -n --namespace -A --all-namespaces --context --cluster --user --as --kubeconfig -l --selector
    --field-selector --sort-by -o --output --no-headers --show-labels --ignore-not-found
    --request-timeout --chunk-size --insecure-skip-tls-verify
"""
# Output formats that print only such names: one, a row of them, or one on each line.
_FIELD = r"\.(?:metadata\.name|metadata\.namespace|spec\.nodeName)"
_ITEMS = r"""\.items\[(?:\*|\?\(@[\w.]+==(?:"\w+"|'\w+')\))\]"""
_ONE_NAME = rf"jsonpath=\{{(?:\.items\[-?\d+\])?{_FIELD}\}}"
_ROW_OF_NAMES = rf"jsonpath=\{{(?:{_ITEMS}|\.items\[-1:\]){_FIELD}\}}"
_COLUMN_OF_NAMES = (
    r"custom-columns=\w*:\.?metadata\.name"
    rf"""|jsonpath=\{{range {_ITEMS}\}}\{{{_FIELD}\}}\{{"\\n"\}}\{{end\}}"""
)


def shared_options(call: Call, arguments: Arguments) -> None:
    hidden_options(call, arguments, inert=("-n", "--namespace", "--context"))
    if arguments.has("--kubeconfig"):
        imported("shellsift.programs.handlers.kubeconfig", "named")(call, arguments)
    for word in arguments.values("-v", "--v"):
        if word.text not in _QUIET_LEVELS:
            call.discloses("at this verbosity it logs requests and replies", word)
    for word in arguments.values("-o", "--output"):
        if word.known.partition("=")[0] not in _FORMATS and arguments.subcommand != ["kustomize"]:
            call.unknown(f"the output format {word} is not listed", word)
    for word in arguments.values("-f", "--filename"):
        imported("shellsift.programs.handlers.manifests", "read_manifests")(call, word)
    for word in arguments.values("-k", "--kustomize"):
        imported("shellsift.programs.handlers.kustomize", "check")(call, word)


def get(call: Call, arguments: Arguments) -> Stream | None:
    for word in arguments.values("--raw"):
        if not _is_status_path(word):
            call.discloses("a raw request can reach secrets", word)
    output = arguments.value("-o", "--output")
    if _may_select_secrets(arguments):
        # When a template fails, as it then may for a missing key, the error holds the object.
        may_show_all = arguments.has("--template", "--allow-missing-template-keys")
        if may_show_all or (output is not None and not _omits_data(output.text)):
            call.discloses("may print the data of a secret", output)
        return None
    if arguments.subcommand != ["get"] or not arguments.operands:
        return None
    if not {given.name for given in arguments.options}.issubset(_KEEP_NAMES.split()):
        return None
    if any("," in word.shape for word in arguments.operands):
        return None
    typed = arguments.operands[0].known
    for kind, short in _PLAINLY_NAMED.items():
        if typed == short or typed.removesuffix("s") == kind.partition(".")[0]:
            return _names(kind, "wide" if output is None else output.text or "")
    return None


def _names(kind: str, output: str) -> Stream | None:
    if output == "wide":  # a table, which starts with the name or the namespace
        return Stream(lines=(f"{shapes.REF} {shapes.ANY}",))
    if output == "name":
        return Stream(lines=(f"{kind}/{TOKEN}",))
    if re.fullmatch(_COLUMN_OF_NAMES, output, re.ASCII):  # a heading is a plain word too
        return Stream(lines=(TOKEN,))
    if re.fullmatch(_ONE_NAME, output):
        return one_line(TOKEN)
    if re.fullmatch(_ROW_OF_NAMES, output):
        return Stream(lines=(TOKEN, f"{TOKEN} {TOKEN}"))
    return None


def describe(call: Call, arguments: Arguments) -> None:
    if _may_select_secrets(arguments):
        call.discloses("prints the token in a service account's secret")


def execute(call: Call, arguments: Arguments) -> Stream:
    """`exec POD -- COMMAND...`: the command is judged as one on another machine."""
    if arguments.dashes is None or arguments.dashes > 1:  # with no pod it refuses to run
        call.unknown("the inner command does not follow one pod and `--`")
        return UNKNOWN
    stdin = call.take_input() if arguments.has("-i", "--stdin") else UNKNOWN
    call.run(arguments.operands[arguments.dashes :], stdin=stdin, env={}, place=elsewhere())
    return UNKNOWN


def bundled(call: Call, arguments: Arguments) -> Stream:
    """`k3s kubectl ...`: a distribution's own copy of a program."""
    return call.run(call.words[1:])


def _is_status_path(word: Word) -> bool:
    path = (word.text or "").partition("?")[0]
    if ".." in path or "%" in path:
        return False
    if re.fullmatch(r"/api(/v1)?|/apis(/[\w.-]+){0,2}", path):  # what it offers, and no object
        return True
    if path.startswith(_NODES):
        return path.removeprefix(_NODES).partition("/")[2] in _NODE_FIGURES
    return f"{path}/".startswith(_STATUS_PATHS)


def _may_select_secrets(arguments: Arguments) -> bool:
    """Whether `TYPE[,TYPE...] NAME...`, `TYPE/NAME...` or a manifest could name a secret."""
    if arguments.has("-f", "--filename", "-k", "--kustomize"):
        return True
    operands = [word.shape for word in arguments.operands]
    # After a lone type come only names. But kubectl joins `a, b` and `a ,b` into one list.
    if operands and "/" not in operands[0] and not any("," in shape for shape in operands):
        operands = operands[:1]
    for shape in operands:
        for item in shape.split(","):
            kind = item.partition("/")[0].partition(".")[0].strip()
            if not shapes.is_exact(kind) or kind.lower().removesuffix("s") in _SECRET_KINDS:
                return True
    return False


def _omits_data(output: str | None) -> bool:
    """Whether this output format shows no more of a secret than its metadata."""
    kind, _, template = (output or "").partition("=")
    if kind == "custom-columns":
        paths = [column.partition(":")[2] for column in template.split(",")]
    elif kind == "jsonpath":
        actions = [piece.partition("}")[0] for piece in template.split("{")[1:]]
        # After an `end` too many, the error holds the object.
        if [action for action in actions if action in _LOOP] not in ([], _LOOP):
            return False
        paths = [action for action in actions if action not in (*_LOOP, *_SPACING)]
    else:
        return kind in ("name", "wide")
    return bool(paths) and all(p.removeprefix(".items[*]") in _SECRET_METADATA for p in paths)
