"""What a registered hook runs, as `python -I -S launcher.py hook HOST`.

`-I` keeps the project's directory and `PYTHON*` variables out of the import path. `-S` puts off
`site`, which runs every `.pth` file, until a command needs a library that is not found without it.
A script is compiled on each run, so this one stays short.
"""

import gc
import sys


class _LateSite:
    """The last finder. It runs `site` for the first module that no other finder has."""

    def find_spec(self, name, path=None, target=None):  # type: ignore[no-untyped-def]
        sys.meta_path.remove(self)
        __import__("site").main()
        return __import__("importlib.util").util.find_spec(name)


if __name__ == "__main__":
    if sys.argv[1:2] == ["hook"]:
        gc.disable()
    sys.path.append(__file__[: -len("/shellsift/hosts/launcher.py")])
    sys.meta_path.append(_LateSite())
    from shellsift.cli import run

    run()
