"""What the names of programs, verbs and scripts suggest that they do.

These lists only choose which rules are worth proposing to the user. They approve nothing.
"""

from __future__ import annotations

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DESTROYS = _words("""
    abort cleanup clear del delete destroy down drop erase flush force forget halt kill nuke
    overwrite poweroff prune purge reboot remove reset restart restore revert revoke rm rmi rollback
    shred shutdown stop teardown terminate trash truncate undo uninstall wipe
    badblocks cfdisk cryptsetup diskpart lvremove mke sfdisk sfill zap
    dd fdisk mkfs mkswap parted wipefs blkdiscard sgdisk srm rimraf dropdb dropuser userdel
""")
_SHIPS = _words("""
    apply deploy flash merge migrate migration prod production provision publish push release seed
    send ship sync upgrade upload
""")
_TELLS = _words("""
    auth credential credentials creds decrypt dump env key keychain keys login pass passwd password
    reveal secret secrets token tokens unlock vault
""")
_LAUNCHES = _words("""
    attach cmd command console dlx eval exec execute launch proxy repl script shell spawn ssh sudo
    ash bash busybox csh dash elvish fish ksh mksh nu powershell pwsh sh tcsh xonsh yash zsh
    awk bb clj clojure elixir erl escript expect ghci groovy guile iex ipython irb java jruby jshell
    julia jupyter kotlin lua luajit node nodejs ocaml octave osascript perl php pypy python pythonw
    racket raku rscript ruby runghc runhaskell sbcl scala swipl tclsh tsx wish zx
""")
# Editors, debuggers and builtins that can be told to run anything.
_OPEN_PROGRAMS = _words("""
    at autoload batch bg bind builtin call chroot code ed emacs enable ex fc fg gdb helix hx invoke
    lldb nano nsenter nvim r run runas screen start tmux unshare vi view vim zmodload
""")
_RISKY = _DESTROYS | _SHIPS | _TELLS | _LAUNCHES
# Names run words together, as `dropall` and `gopass` do, so these count at either end of one.
_STEMS = tuple(
    _words("""
        creds delete deploy destroy drop erase kill nuke pass passwd password publish purge
        remove secret secrets shred token tokens vault wipe keyring
    """)
)
_BUILDS = _words("""
    analyse analyze assemble audit bench build check clippy compile coverage doc docs doctor fmt
    format lint plan test tests typecheck validate verify vet
""")
_LOOKS = _words("""
    describe diff get help info inspect list log logs ls query ready search show stats status
    version view
""")
# These take the name of something else to run, so a rule must go on to name it.
_OPEN_ENDED = _words("r run run-script x task tasks tool")

_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9:_-]{0,29}")
_PROGRAM = re.compile(r"(?![A-Z][a-z]+-[A-Z])[A-Za-z_][\w.+-]{0,63}")
_SCRIPT_SUFFIX = re.compile(r"(?<=.)\.\w{1,4}$")


def _pieces(name: str) -> list[str]:
    """`db:dropAll` is db, drop and all."""
    return [piece.lower() for piece in _PIECE.findall(name)]


def _program_name(path: str) -> str:
    """`verify` for `./scripts/verify.sh`."""
    return _SCRIPT_SUFFIX.sub("", path.rpartition("/")[2])


def is_plain(word: str) -> bool:
    """Whether it could be a verb, as against an option, a path or free text."""
    return _PLAIN.fullmatch(word) is not None


def is_risky(word: str) -> bool:
    """Whether it speaks of destroying, shipping, secrets, or running whatever it is given."""
    pieces = _pieces(word)
    # `compileKotlin` and `test:auth` only say what is built or tested. `get-token` prints one.
    if not _BUILDS.isdisjoint(pieces[:1]):
        return not (_DESTROYS | _SHIPS).isdisjoint(pieces)
    return any(p in _RISKY or p.startswith(_STEMS) or p.endswith(_STEMS) for p in pieces)


def is_risky_program(path: str) -> bool:
    name = _program_name(path)
    # With no directory, `x.py` is a file that an interpreter was given, and `job-run` a launcher.
    is_open = "/" not in path and (name != path or not _OPEN_PROGRAMS.isdisjoint(_pieces(name)))
    return is_open or is_risky(name)


def is_program(path: str) -> bool:
    """Whether it looks like a program, as against stray text, a task's name or a cmdlet."""
    return _PROGRAM.fullmatch(path.rpartition("/")[2]) is not None and path.isprintable()


def is_chore(word: str) -> bool:
    """Whether it speaks of looking, building or checking."""
    return not (_BUILDS | _LOOKS).isdisjoint(_pieces(word)[:1])


def is_checker(path: str) -> bool:
    """Whether a program's name says that it builds or checks: `run_tests.sh`, `foolint`."""
    pieces = _pieces(_program_name(path))
    return any(piece in _BUILDS or piece.endswith(("lint", "check")) for piece in pieces)


def is_open_ended(word: str) -> bool:
    return word.lower() in _OPEN_ENDED
