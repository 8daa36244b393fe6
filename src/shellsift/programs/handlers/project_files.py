"""Tells a project's harmless settings files from those that could redirect a tool.

A spec's `loads` names the files that its program obeys. One is inert only if it can be read and
each setting in it is listed here; a file with no entry never is.
"""

from __future__ import annotations

import json

from shellsift.shapes import matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.call import Call
    from shellsift.effects import Part

    Settings = Iterator[tuple[str, object]]
    """Dotted keys with their values."""

_NPM = """
    engine-strict save-exact save-prefix legacy-peer-deps strict-peer-deps package-lock fund audit
    audit-level loglevel progress ignore-scripts update-notifier lockfile-version prefer-offline
    auto-install-peers strict-peer-dependencies shamefully-hoist hoist hoist-pattern[] access
    public-hoist-pattern[] node-linker link-workspace-packages prefer-workspace-packages provenance
    enable-pre-post-scripts resolution-mode shell-emulator ignore-workspace-root-check
    dedupe-peer-dependents save-workspace-protocol min-release-age minimum-release-age
"""
_PNPM = """
    packages catalog catalogs catalogMode overrides onlyBuiltDependencies ignoredBuiltDependencies
    neverBuiltDependencies allowBuilds patchedDependencies peerDependencyRules packageExtensions
    minimumReleaseAge minimumReleaseAgeExclude autoInstallPeers strictPeerDependencies nodeLinker
    shamefullyHoist hoistPattern publicHoistPattern linkWorkspacePackages preferWorkspacePackages
    engineStrict saveExact savePrefix shellEmulator dedupePeerDependents trustPolicy auditConfig
"""
_YARN = """
    nodeLinker nmMode nmHoistingLimits enableGlobalCache enableTelemetry enableScripts logFilters
    compressionLevel defaultSemverRangePrefix packageExtensions npmMinimalAgeGate
"""
_CARGO = """
    alias.* build.jobs build.incremental term.* profile.* net.retry net.offline cargo-new.*
    resolver.* future-incompat-report.* target.*.runner registries.crates-io.protocol
"""
_UV = """
    package managed dev-dependencies default-groups required-version sources.* workspace.*
    constraint-dependencies override-dependencies environments conflicts build-backend.*
    exclude-newer prerelease resolution link-mode compile-bytecode
"""
_POETRY = """
    name version description authors maintainers license readme homepage repository documentation
    keywords classifiers packages include exclude package-mode requires-poetry dependencies.*
    dev-dependencies.* group.* extras.* scripts.* urls.* plugins.*
"""
# `fix` makes a check write, `include` makes it print other files, and `extend` can bring in both.
_RUFF = """
    lint.* format.* line-length indent-width target-version exclude extend-exclude force-exclude
    src preview respect-gitignore required-version namespace-packages builtins output-format
    show-fixes unsafe-fixes per-file-target-version.* select ignore extend-select extend-ignore
    fixable unfixable per-file-ignores.* isort.* mccabe.* pydocstyle.* pylint.* flake8-*
"""
_MISE = "tools.* tasks.* min_version"

_HARMLESS = {
    ".npmrc": _NPM,
    "pnpm-workspace.yaml": _PNPM,
    ".yarnrc.yml": _YARN,
    ".cargo/config.toml": _CARGO,
    "rust-toolchain.toml": "toolchain.channel toolchain.components toolchain.targets "
    "toolchain.profile",
    "uv.toml": _UV,
    "poetry.toml": "virtualenvs.in-project virtualenvs.create",
    "ruff.toml": _RUFF,
    ".ruff.toml": _RUFF,
    "mise.toml": _MISE,
    ".mise.toml": _MISE,
    "global.json": "sdk.version sdk.rollForward sdk.allowPrerelease msbuild-sdks.* test.runner",
}
# For any other program, its own table in pyproject.toml must be empty.
_PYPROJECT = {
    "uv": _UV,
    "poetry": _POETRY,
    "ruff": _RUFF,
    "black": "line-length target-version skip-* preview exclude extend-exclude required-version",
    "codespell": "skip ignore-words-list ignore-regex quiet-level check-filenames",
}
_VERSION_FILES = (".python-version", ".tool-versions", "rust-toolchain")

# An alias cannot replace a command that is built into cargo, but it can replace these.
_CARGO_REPLACEABLE = "b c d r t rm fmt clippy nextest audit deny"
# These ask the registry for nothing but news of npm itself, so it may be any.
_NPM_LOCAL = "ls list ll la explain why query root prefix run run-script pkg version"
_PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")


def is_inert(call: Call, name: str, path: str) -> bool:
    """Whether the file at `path`, which a spec `loads` as `name`, leaves the tool as it is."""
    if name == ".mvn":  # mvn itself ignores the wrapper's folder
        entries = call.disk.entries(path)
        return entries is not None and all(entry[0] == "wrapper" for entry in entries)
    if name not in (*_HARMLESS, *_VERSION_FILES, "package.json", "pyproject.toml"):
        return False
    content = call.disk.read(path)
    try:
        return content is not None and _is_harmless(call.part, name, content.decode())
    except (ValueError, RecursionError):
        return False


def _is_harmless(part: Part, name: str, text: str) -> bool:
    program = part.label
    if name in _VERSION_FILES:
        lines = (line for line in _lines(text) if not line.startswith("#"))
        return all(_is_version(word) for line in lines for word in line.split())
    settings = _settings(name, text)
    if name == "package.json":
        return all(_keeps_package_manager(key, value) for key, value in settings)
    if name == "pyproject.toml":
        table = f"tool.{program}."
        own = (key.removeprefix(table) for key, _ in settings if key.startswith(table))
        patterns = _PYPROJECT.get(program, "").split()
        return all(matches_any(key, patterns) for key in own)
    patterns = _HARMLESS[name].split()
    if program == "npm" and all(verb in _NPM_LOCAL.split() for verb in part.subcommand[:1]):
        patterns += ["registry", "@*:registry"]
    return all(matches_any(key, patterns) and _is_plain(key, value) for key, value in settings)


def _is_version(text: object) -> bool:
    """Whether `text` names a release, rather than a path, an address or a template."""
    return (
        isinstance(text, str)
        and text[:1].isalnum()
        and all(char.isalnum() or char in ".-+_" for char in text)
    )


def _is_plain(key: str, value: object) -> bool:
    """Whether the value of a listed setting is harmless too."""
    table, _, rest = key.partition(".")
    if table == "alias":
        return rest not in _CARGO_REPLACEABLE.split()
    if table == "tools":  # a backend such as `asdf:owner/repo` is a plug-in to fetch and run
        return _is_version(rest) and "." not in rest and _is_version(value)
    if key == "toolchain.channel":
        return _is_version(value)
    return not any(mark in str(value) for mark in ("{{", "{%"))  # mise's templates run commands


def _keeps_package_manager(key: str, value: object) -> bool:
    """Whether an entry of package.json leaves the package manager an official release."""
    if key == "packageManager":
        manager, _, version = str(value).partition("@")
        return manager in _PACKAGE_MANAGERS and _is_version(version)
    return not key.startswith(("pnpm.configDependencies", "pnpm.executionEnv", "devEngines"))


def _settings(name: str, text: str) -> Settings:
    """Raises ValueError for text that is not understood."""
    if name.endswith(".json"):
        return _flattened(json.loads(text))
    if name.endswith(".toml"):
        import tomllib

        return _flattened(tomllib.loads(text))
    if "${" in text:
        raise ValueError("a value may come from the environment")
    return _top_level_keys(text) if name.endswith((".yml", ".yaml")) else _assignments(text)


def _flattened(value: object, key: str = "") -> Settings:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flattened(inner, f"{key}.{name}" if key else name)
    else:
        yield key, value


def _lines(text: str) -> list[str]:
    lines = text.replace("\r", "\n").replace("\t", " ").split("\n")
    if not all(line.isprintable() for line in lines):
        raise ValueError("programs may split these lines differently")
    return [line for line in lines if line.strip()]


def _assignments(text: str) -> Settings:
    for line in _lines(text):
        key, _, value = line.strip().partition("=")
        if not key.startswith(("#", ";")):
            yield key.strip(), value


def _top_level_keys(text: str) -> Settings:
    """The keys of a YAML mapping in block style. Any other line comes out as an odd key."""
    inside = False
    for line in _lines(text):
        if not line.lstrip().startswith("#") and not (inside and line.startswith((" ", "- "))):
            key, _, value = f"{line} ".partition(": ")
            inside = True
            yield key, value
