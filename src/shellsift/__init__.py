"""Lets AI coding agents run read-only shell commands without a prompt."""

__version__ = "0.1.0"
