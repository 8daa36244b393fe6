"""Cargo: its lock file, `+TOOLCHAIN`, and the words that it hands to other programs."""

from __future__ import annotations

from shellsift.programs.handlers.builds import runs_apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_LINT_LEVELS = ("-A", "-W", "-D", "-F", "--allow", "--warn", "--deny", "--forbid")


def with_toolchain(call: Call, arguments: Arguments) -> None:
    """`cargo +nightly test` is `cargo test`, unless the toolchain is a path."""
    chosen = call.words[1]
    if len(call.words) != len(arguments.operands) + 2:
        call.unknown("the toolchain is not the first argument")
    elif not all(char.isalnum() or char in "+-._" for char in chosen.known):
        runs_apart(call, chosen, "names a toolchain by its path")
    call.run([call.words[0], *arguments.operands])


def fmt(call: Call, arguments: Arguments) -> None:
    """The operands go to rustfmt."""
    if not arguments.has("--check") and all(w.text != "--check" for w in arguments.operands):
        call.changes("rewrites source files")
    for word in arguments.operands:
        if word.text not in ("--check", "-l", "--files-with-diff"):
            call.unknown(f"{word} is passed to rustfmt", word)


def clippy(call: Call, arguments: Arguments) -> None:
    """The operands go to rustc, where all but lint levels may name a linker or a plug-in."""
    for word in arguments.operands:
        text = word.text or "-"
        if text.startswith(("-", "@")) and not text.startswith((*_LINT_LEVELS, "--no-deps")):
            runs_apart(call, word, "is passed to the compiler")


def test(call: Call, arguments: Arguments) -> None:
    """The operands go to the test harness."""
    for word in arguments.operands:
        if word.known.startswith("--logfile"):
            runs_apart(call, word, "makes the tests write a file anywhere")


def resolves(call: Call, arguments: Arguments) -> None:
    """Resolving writes a lock file that is missing or stale.

    Whether one is stale cannot be told from the project: a feature added to a dependency brings
    in packages that only the registry's index names.
    """
    if arguments.has("--locked", "--frozen", "--no-deps"):
        return
    manifest = arguments.value("--manifest-path")
    path = call.locate("Cargo.toml" if manifest is None else manifest.known)
    if path is None:
        call.unknown("may write Cargo.lock in a directory that cannot be checked")
        return
    directory = path.rpartition("/")[0] or "/"
    if not call.disk.find_above(directory, "Cargo.toml"):
        return  # cargo fails
    if call.disk.find_above(directory, "Cargo.lock"):
        call.unknown("rewrites Cargo.lock if that is stale; --locked prevents it")
    else:
        call.changes("writes Cargo.lock")
