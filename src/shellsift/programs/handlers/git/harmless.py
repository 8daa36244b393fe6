"""The settings of git that are known to start no program, print no file and reach no host.

One list serves `git -c` and the repositories that are not the project's own. A key that is not
listed is never taken to be harmless.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Part
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Word

# By section: the names that are harmless with any value.
_ANY_VALUE = {
    "advice": "*",
    "author": "name email",
    "blame": "date showemail showroot coloring blankboundary",
    "branch": "sort autosetupmerge autosetuprebase",
    "checkout": "defaultremote guess workers",
    "color": "*",
    "column": "*",
    "commit": "cleanup verbose status",
    "committer": "name email",
    "core": """
        abbrev autocrlf bare bigfilethreshold checkstat commentchar commitgraph compression eol
        filemode fscache hidedotfiles ignorecase logallrefupdates longpaths multipackindex
        precomposeunicode preloadindex quotepath repositoryformatversion safecrlf sharedrepository
        sparsecheckout sparsecheckoutcone symlinks trustctime untrackedcache whitespace
    """,
    "diff": """
        algorithm colormoved colormovedws context dstprefix ignoresubmodules indentheuristic
        interhunkcontext mnemonicprefix noprefix renamelimit renames srcprefix statgraphwidth
        statnamewidth suppressblankempty wordregex wserrorhighlight
    """,
    "extensions": "objectformat refstorage relativeworktrees worktreeconfig",
    "feature": "manyfiles",
    "fetch": "prune prunetags parallel writecommitgraph",
    "format": "pretty",
    "gc": "auto autodetach",
    "grep": "linenumber column threads",
    "gui": "wmstate geometry encoding",
    "http": "postbuffer version lowspeedlimit lowspeedtime",
    "i18n": "commitencoding logoutputencoding",
    "index": "version threads skiphash sparse",
    "init": "defaultbranch",
    "lfs": "repositoryformatversion",
    "log": "abbrevcommit date decorate excludedecoration follow mailmap showroot",
    "maintenance": "auto strategy",
    "merge": "conflictstyle ff renamelimit renames",
    "pack": "threads windowmemory",
    "protocol": "version",
    "pull": "ff rebase",
    "push": "default autosetupremote followtags",
    "rebase": "autosquash autostash updaterefs",
    "receive": "denycurrentbranch denynonfastforwards",
    "rerere": "enabled autoupdate",
    "safe": "directory",
    "status": "aheadbehind branch relativepaths renames short showstash showuntrackedfiles",
    "tag": "sort",
    "user": "name email signingkey useconfigonly",
    "versionsort": "suffix",
}

# Harmless only when switched off, or set as Git LFS sets them.
_OFF = ("", "false", "0", "no", "off")
_LISTED_VALUES = {
    "commit.gpgsign": _OFF,
    "tag.gpgsign": _OFF,
    "log.showsignature": _OFF,
    "core.fsmonitor": _OFF,
    "submodule.recurse": _OFF,
    "core.hookspath": ("/dev/null",),
    "core.attributesfile": ("/dev/null",),
    "core.excludesfile": ("", "/dev/null"),
    "core.editor": ("true", ":"),
    "sequence.editor": ("true", ":"),
    "credential.helper": ("",),
    "diff.external": ("",),
    "filter.lfs.clean": ("", "git-lfs clean -- %f"),
    "filter.lfs.smudge": ("", "git-lfs smudge -- %f", "git-lfs smudge --skip -- %f"),
    "filter.lfs.process": ("", "git-lfs filter-process", "git-lfs filter-process --skip"),
    "filter.lfs.required": (*_OFF, "true"),
}


def is_harmless(key: str, value: str) -> bool:
    """Whether any git command may run with this setting. `key` is in lower case."""
    section, _, name = key.partition(".")
    names = _ANY_VALUE.get(section, "").split()
    return name in names or "*" in names or value in _LISTED_VALUES.get(key, ())


def judge_override(call: Call, word: Word) -> None:
    """Judge the `key=value` of `git -c`."""
    key, equals, value = word.known.partition("=")
    key = key.lower()
    if shapes.is_exact(key) and is_harmless(key, value if equals else "true"):
        return
    # A part of its own: a rule that allows the verb does not allow this.
    setting = call.inner(Part("git -c", word.span))
    if not shapes.is_exact(key) or not (key == "core.pager" or key.startswith("pager.")):
        setting.runs(f"{shapes.show(key)} is not a setting known to start no program")
    elif value not in _OFF:
        setting.run_code("sh", word.with_shape(value), stdin=UNKNOWN)
