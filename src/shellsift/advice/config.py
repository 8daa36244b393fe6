"""The user's own config, which is where proposed changes go."""

from __future__ import annotations

from shellsift.context import home_of
from shellsift.disk import read_regular
from shellsift.engine import Engine
from shellsift.limits import MAX_FILE
from shellsift.policy.sources import folder


def config_path(engine: Engine) -> str:
    return f"{folder('config', home_of(engine.environ), engine.environ)}/config.toml"


def read_config(engine: Engine) -> str:
    """Its text; empty if there is none. Raises OSError or ValueError."""
    try:
        return read_regular(config_path(engine), MAX_FILE).decode()
    except FileNotFoundError:
        return ""
