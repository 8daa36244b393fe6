"""The limits on size, nesting and work. Past any of them the verdict is `unknown`."""

MAX_COMMAND = 400_000  # characters in a command
MAX_REQUEST = 4_000_000  # bytes in a hook's request
MAX_VALUE = 400_000  # characters in one word's value
MAX_NESTING = 40  # constructs inside constructs, or wrappers inside wrappers
MAX_STEPS = 50_000  # words and commands judged, counting each pass through a loop
MAX_VARIANTS = 128  # possible values of one word, or possible forms of one command
MAX_PATH = 4096  # characters in a path
MAX_ENTRIES = 50_000  # directory entries listed
MAX_FILE = 1_000_000  # bytes read from one file


class LimitError(Exception):
    """The command is past a limit, which the message names."""
