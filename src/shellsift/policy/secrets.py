"""Which paths hold credentials, by their names alone, and whether a read may print one."""

from __future__ import annotations

import posixpath
from functools import lru_cache

from shellsift import shapes
from shellsift.context import is_within
from shellsift.lazy import imported
from shellsift.shapes import ANY, matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.effects import Effect
    from shellsift.policy.settings import Settings

_NAMES = frozenset(
    """
    .env .dev.vars .flaskenv .netrc _netrc .pgpass .my.cnf .pypirc .git-credentials .htpasswd
    .vault-token .vault_pass .vault-pass .s3cfg .boto .dockercfg .secrets credentials
    .credentials credentials.json .credentials.json credentials.toml credentials.yml
    credentials.yaml credentials.csv secrets.json secrets.yml secrets.yaml secrets.toml
    token.json kubeconfig talosconfig application_default_credentials.json
    serviceaccountkey.json wp-config.php
    """.split()  # noqa: SIM905
)
_ENDINGS = (
    ".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".keytab",
    ".tfstate", ".kubeconfig", ".secret", "_rsa", "_dsa", "_ecdsa", "_ed25519",
)  # fmt: skip
_STARTS = (".env", ".dev.vars", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "ssh_host_")
_COPIES = (".bak", ".backup", ".old", ".orig", ".save", "~")
_KEY_FILES = ("client_secret*.json", "service-account*.json", "service_account*.json")
_NOT_SECRET = ("example", "sample", "template", "tmpl", "tpl", "dist", "schema", "pub", "md", "ts")
_DIRECTORIES = frozenset((".ssh", ".aws", ".gnupg", ".kube", ".secrets", ".password-store"))
_IN_THEIR_FOLDER = ("/.docker/config.json", "/.codex/auth.json")
# These usually hold none, so their content decides.
_SOMETIMES = (
    "/.git/config", "/config.worktree", "/.npmrc", "/.yarnrc.yml", "/.yarnrc", "/.envrc",
    "/.envrc.local", ".tfvars", ".tfvars.json",
)  # fmt: skip
_WORTH_A_LOOK = (*_SOMETIMES, *_IN_THEIR_FOLDER, "/config")  # a search may start inside .git

# Wherever they stand outside the project, as a host's files may be mounted under any directory.
SYSTEM = (
    "/etc/shadow", "/etc/gshadow", "/etc/master.passwd", "/etc/security/opasswd",
    "/etc/ssl/private", "/etc/ipsec.secrets", "/etc/ppp", "/etc/openvpn", "/etc/samba/private",
    "/etc/environment", "/etc/letsencrypt", "/etc/kubernetes", "/etc/rancher", "/etc/wireguard",
    "/etc/networkmanager/system-connections", "/etc/wpa_supplicant", "/etc/mysql/debian.cnf",
    "/etc/pve/priv", "/etc/credstore", "/run/secrets", "/run/credentials", "/var/lib/kubelet",
    "/var/lib/docker", "/var/lib/rancher", "/var/db/dslocal", "/var/backups", "/library/keychains",
    "/windows/system32/config", "/proc/kcore", "/etc/secrets", "/etc/secret-volume",
    "/vault/secrets", "/mnt/secrets",
)  # fmt: skip
_OF_A_PROCESS = ("environ", "mem", "root", "cwd", "fd", "task", "map_files")
_DEVICES = ("null", "zero", "random", "urandom", "stdin", "shm")
_DETOURS = (".vol", ".nofollow", ".resolve", ".file")  # macOS
_MOUNTS = ("/system/volumes/data", "/private", "/mnt", "/cygdrive", "/var", "/usr", "/host")

# Below a home: package caches and toolchains, and agents' skills, plug-ins and tool results.
_OPEN_IN_A_HOME = """
    .cargo/registry .cargo/git/checkouts .cargo/bin .rustup .npm/_npx .npm-global .nvm .fnm .volta
    .bun/install .bun/bin .deno/bin .pnpm-store .yarn/berry/cache .pyenv .rbenv .rvm/gems .asdf
    .gem/ruby .m2/repository .gradle/caches .gradle/wrapper .ivy2/cache .nuget/packages
    .sdkman/candidates .pub-cache/hosted .conda/envs .virtualenvs .venv .nix-profile .ghcup
    .local/bin .local/lib .local/pipx .local/share/mise .local/share/uv/tools .local/share/pnpm
    .local/share/uv/python .local/share/pipx .local/share/virtualenvs .cache/pip .cache/uv
    .cache/go-build .cache/pre-commit .cache/ms-playwright .cache/yarn .cache/pnpm .cache/deno
    .cache/node .cache/mise .cache/pypoetry/virtualenvs .vscode/extensions .claude/skills
    .claude/plugins/cache .claude/plugins/marketplaces .claude/plugins/*.json .claude/commands
    .claude/agents .claude/projects/*/*/tool-results .codex/skills .codex/*/skills
    .codex/plugins .agents/skills .cursor/skills .copilot/skills .gemini/skills
    .config/opencode/skills library/python
    library/pnpm library/android/sdk library/caches/pip library/caches/go-build library/caches/yarn
    library/caches/homebrew library/caches/ms-playwright library/caches/pypoetry/virtualenvs
    library/developer/xcode/deriveddata appdata/local/programs appdata/roaming/npm
    appdata/local/temp
"""
_OPEN_FOLDERS = tuple(f"{entry}/" for entry in _OPEN_IN_A_HOME.split() if "*" not in entry)
_OPEN_PATTERNS = [entry for entry in _OPEN_IN_A_HOME.split() if "*" in entry]
_NEVER_A_PROJECT = (".config", ".local", ".claude", ".codex", ".docker", "library", "appdata")


def _original(name: str) -> str:
    """The name without the ending that marks a copy."""
    if not name.endswith(_COPIES):
        return name
    return name[:-1] if name[-1] == "~" else name.rpartition(".")[0]


def is_secret_name(name: str) -> bool:
    """Whether a base name, in lower case, is that of a file of credentials."""
    name = _original(name)
    if name in _NAMES or ".tfstate." in name:
        return True
    if name.startswith(_STARTS) or name.endswith(_ENDINGS):
        if name.startswith(".env") and name[4:5].isalpha():  # .envrc, .environment.js
            return name.endswith(_ENDINGS)
        words = name.replace("-", ".").replace("_", ".").split(".")
        is_example = words[-2:] in (["example", "env"], ["sample", "env"])
        return words[-1] not in _NOT_SECRET and not is_example
    return name[:1] in "cs" and name.endswith(".json") and matches_any(name, _KEY_FILES)


def may_be_named(relative: str) -> bool:
    """Whether a file's own name, or a folder's on the way to it, can make it a secret."""
    path = f"/{relative.casefold()}"
    names = path.split("/")
    is_secret = is_secret_name(names[-1]) or not _DIRECTORIES.isdisjoint(names)
    return is_secret or _original(path).endswith(_WORTH_A_LOOK)


class Secrets:
    """The secret paths of one request: the built-in ones, and the user's additions."""

    __slots__ = ("context", "settings", "_homes")

    def __init__(self, context: Context, settings: Settings) -> None:
        self.context = context
        self.settings = settings
        self._homes = context.home.lower(), context.disk.resolve(context.home).lower()

    def objection(self, effect: Effect) -> str | None:
        """Why this read may print a secret, as a phrase that follows its reason. None if not."""
        path = effect.target or ANY
        if not shapes.is_exact(path) or (effect.search and effect.search.recursive):
            check = imported("shellsift.policy.searches", "objection")
            found: str | None = check(self, effect)
            return found
        is_secret = self.covers(path, effect.remote) or (
            not effect.search and self._holds_listed(path)
        )
        return "which may hold a secret" if is_secret else None

    def _holds_listed(self, path: str) -> bool:
        """Whether `path` is a folder above one of `secret_paths`. Given that, git prints them."""
        if not self.settings.secret_paths:
            return False
        folder = self.context.disk.resolve(path).lower()
        patterns = (pattern.lower() for pattern, _ in self.settings.secret_paths)
        return any(pattern != folder and is_within(pattern, folder) for pattern in patterns)

    def covers(self, path: str, remote: bool = False) -> bool:
        """Whether the exact `path`, as spelt or where its links lead, is a secret."""
        if self.named(path, remote):
            return True
        resolved = path if remote else self.context.disk.resolve(path)
        if resolved != path and self.named(resolved):
            return True
        # Some programs take `link/..` out of a path by its text.
        return "/../" in path and self.covers(posixpath.normpath(path), remote)

    def named(self, path: str, remote: bool = False) -> bool:
        """Whether `path` is a secret by its text, in which a gap matches nothing else."""
        if "/." in path or "//" in path or path.endswith("/"):
            if "/../" in path and _is_live(path.lower()):  # /proc/self is not the hook's own
                return True
            path = "/" + posixpath.normpath(path).lstrip("/")
        if self.settings.secret_paths or self.settings.not_secret_paths:
            listed = imported("shellsift.policy.paths", "listed_as_secret")(self, path)
            if listed is not None:
                return bool(listed)
        lowered = path.lower()
        if self.context.windows:  # these spellings open the same file
            lowered = lowered.partition("::$")[0].rstrip(". ")
        folded = lowered.casefold()  # macOS takes a long s for an s
        if is_secret_name(folded.rpartition("/")[2]):
            return True
        if "/." in lowered:
            if not _DIRECTORIES.isdisjoint(folded.split("/")):
                return True
            if folded.endswith(_IN_THEIR_FOLDER) or "/..namedfork" in folded:
                return True
            if "/~/." in lowered:  # some programs expand `~` themselves
                return self._is_private("/home" + lowered[lowered.index("/~/.") :], True)
        is_submodules = "/.git/modules/" in folded and folded.endswith("/config")
        is_settings = is_submodules or _original(folded).endswith(_SOMETIMES)
        if is_settings and (remote or self._holds_credential(path)):
            return True
        return self._is_private(lowered, remote)

    def _holds_credential(self, path: str) -> bool:
        may_hold = imported("shellsift.policy.credentials", "may_hold_credential")
        return bool(may_hold(self.context.disk, path))

    def _is_private(self, path: str, remote: bool) -> bool:
        """Whether `path`, in lower case, is in a place that holds secrets."""
        if not remote and self.is_in_project(path):
            return False
        if (
            _is_live(path)
            or is_within(path, "/secrets")
            or any(map(path.casefold().__contains__, SYSTEM))
        ):
            return True
        inside = self.below_home(path)
        first = (inside or "").partition("/")[0]
        is_short_name = self.context.windows and "~" in first  # SSH~1 is .ssh
        is_hidden = first[:1] == "." or first in ("library", "appdata") or is_short_name
        return is_hidden and not is_open(inside or "")

    def is_in_project(self, path: str) -> bool:
        """Whether `path`, in lower case, is in a project that is not itself a private place."""
        context = self.context
        project = context.project.lower()
        if not is_within(path, project):
            return False
        is_ordinary = _is_ordinary_place(project, self._homes)
        return (
            context.disk.exists(f"{context.project}/.git") if is_ordinary is None else is_ordinary
        )

    def below_home(self, path: str) -> str | None:
        """The part of `path`, in lower case, below anyone's home. None if it is in no home."""
        return _below(self._homes, path)


@lru_cache(maxsize=64)
def _is_ordinary_place(project: str, homes: tuple[str, str]) -> bool | None:
    """Whether a project's files are its own. None if that holds only for a checkout."""
    if project.count("/") < 2:
        return False
    inside = _below(homes, project)
    if inside is None:
        return not project.startswith(("/etc", "/proc", "/dev", "/run", "/var/lib", "/var/run"))
    first = inside.partition("/")[0]
    if (first[:1] not in ("", ".") and first not in _NEVER_A_PROJECT) or "/worktrees/" in inside:
        return True
    return None if inside and inside not in _NEVER_A_PROJECT else False


def _below(homes: tuple[str, str], path: str) -> str | None:
    for home in homes:
        if is_within(path, home):
            return path[len(home) :].lstrip("/")
    parts = without_mount(path).split("/")
    if parts[1:2] == ["root"]:
        return "/".join(parts[2:])
    return "/".join(parts[3:]) if parts[2:] and parts[1] in ("home", "users") else None


def _is_live(path: str) -> bool:
    """Whether `path` leads to a process's memory or files, a device, or any file by a detour."""
    if "/proc" not in path and "/dev" not in path and "/." not in path:
        return False
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if parts and parts[0] in _DETOURS:
        return True
    if "proc" in parts and not set(parts[parts.index("proc") + 2 :]).isdisjoint(_OF_A_PROCESS):
        return True
    return len(parts) > 1 and parts[0] == "dev" and parts[1] not in _DEVICES


def without_mount(path: str) -> str:
    """`path` without the directory or drive under which homes are also found."""
    if is_within(path, "/volumes"):
        path = "/".join(["", *path.split("/")[3:]])
    for mount in _MOUNTS if path.startswith(_MOUNTS) else ():
        if is_within(path, mount):
            path = path[len(mount) :]
    return path[2:] if path[2:3] in ("", "/") and path[1:2].isalpha() else path


def is_open(inside_home: str) -> bool:
    """Whether a hidden path below a home is one of those known to hold no credential."""
    if f"{inside_home}/".startswith(_OPEN_FOLDERS):
        return True
    parts = inside_home.split("/")
    for entry in _OPEN_PATTERNS:
        depth = entry.count("/") + 1
        if len(parts) >= depth and matches_any("/".join(parts[:depth]), [entry]):
            return True
    return False
