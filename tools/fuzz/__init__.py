"""Differential fuzzing: the real shells check what shellsift approves. See `docs/fuzzing.md`."""
