"""A kubeconfig can name a program to run for credentials, and can hold credentials itself."""

from __future__ import annotations

from shellsift import environment
from shellsift.context import is_within
from shellsift.disk import portable
from shellsift.programs.handlers.lookahead import hidden_options
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

# What the cloud providers' own tools pass to their credential programs.
_PLUGIN_OPTIONS = """
    --region --cluster-name --cluster-id -i --output --profile --role --role-arn -r --login -l
    --environment --server-id --client-id --tenant-id --version --context --oidc-issuer-url
    --oidc-client-id --oidc-extra-scope --use_application_default_credentials
"""
# A path with an index can fail, and the error then holds the whole configuration.
_WITHOUT_USERS = ("jsonpath={.current-context}", "jsonpath={..namespace}")


def is_users_own(call: Call, word: Word) -> bool:
    """Whether `word` is one file in `~/.kube`, which is trusted as the default file there is."""
    if word.text is None or word.many or ":" in word.text[2:] or ";" in word.text:
        return False
    path = call.locate(word.text)
    if path is None:
        return False
    path, folder = call.disk.resolve(path), f"{call.disk.resolve(call.context.home)}/.kube"
    call.disk.exists(path)  # so that the answer falls if the command may write there
    top = path.removeprefix(f"{folder}/").partition("/")[0]
    return is_within(path, folder) and not top.endswith("cache")  # caches hold servers' replies


def named(call: Call, arguments: Arguments) -> None:
    for word in arguments.values("--kubeconfig"):
        if not is_users_own(call, word):
            apply_role(call, "program", word, "--kubeconfig")


def read_ahead(call: Call, arguments: Arguments) -> None:
    """For helm, which looks for `--kubeconfig` among all its words."""
    hidden_options(call, arguments)
    named(call, arguments)


def view(call: Call, arguments: Arguments) -> None:
    """`config view` masks keys, tokens and passwords, but not the settings of a plug-in."""
    output = arguments.value("-o", "--output")
    may_show_all = arguments.has("--template", "--allow-missing-template-keys")
    if output is not None and output.text in _WITHOUT_USERS and not may_show_all:
        return
    for path in _files(call, arguments):
        if path is not None and not call.disk.exists(path):
            continue
        content = None if path is None else call.disk.read(path)
        if content is None or _has_plugin_secret(content.decode(errors="replace")):
            call.discloses("may print the credentials that a login plug-in is given")
            return


def _files(call: Call, arguments: Arguments) -> list[str | None]:
    chosen = arguments.value("--kubeconfig") or call.env.get("KUBECONFIG")
    if chosen is not None:
        return [call.locate(chosen.shape)]
    listed = call.context.environ.get("KUBECONFIG") or f"{call.context.home}/.kube/config"
    names = listed.split(";" if call.place.windows else ":")
    return [call.locate(portable(name)) for name in names if name]


def _has_plugin_secret(text: str) -> bool:
    """Understands only the block style that kubectl writes."""
    if "auth-provider" in text:
        return True
    if "exec" not in text:
        return False
    if text.lstrip().startswith("{"):
        return True
    indent = None  # of the `exec:` that the line is under
    for line in filter(str.strip, text.splitlines()):
        depth, item = len(line) - len(line.lstrip()), line.strip()
        if indent is not None and depth > indent:
            if not _is_plain_setting(item.removeprefix("- ")):
                return True
        elif "exec:" in item and item != "exec:":
            return True
        else:
            indent = depth if item == "exec:" else None
    return False


def _is_plain_setting(item: str) -> bool:
    item = item.strip("'\"")
    key, _, value = item.partition(": ")
    if item.startswith("-"):
        return item.partition("=")[0] in _PLUGIN_OPTIONS.split()
    if key == "name":
        return environment.may_print(value)
    return not item.startswith("{") and not value.startswith(("[", "{"))
