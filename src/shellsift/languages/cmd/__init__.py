"""Windows' cmd, as `cmd /c` reads one line. It follows the documented rules alone."""

from shellsift.languages.cmd.walk import judge

__all__ = ["judge"]
