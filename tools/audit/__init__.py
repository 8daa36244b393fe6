"""Checks the specs against the real programs. `docs/adding-a-program.md` says how to use it."""
