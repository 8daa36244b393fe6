"""Refuses data that may pass itself off as another type, and so gain its script properties.

Those run code on the data's own values: a process's CommandLine reads a file named after its Id.
A table claims a type with the key PSTypeName once it becomes an object, and a CSV file with a
first line such as `#TYPE System.IO.FileInfo`.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.languages.powershell.objects import ANY_DATA, FILE, TEXT
from shellsift.languages.powershell.scope import TYPE_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.languages.powershell.objects import Value
    from shellsift.languages.powershell.scope import Scope
    from shellsift.values import Span

REASON = "may give an object another type's script properties"
ENTRY_PROPERTIES = ("key", "name", "value", "count")  # no type computes these with a script
_MAX_CSV = 20_000_000  # bytes
_BYTE_ORDER_MARKS = b"\x00\xef\xbb\xbf\xfe\xff"


def may_be_key(key: Value) -> bool:
    """Whether `key` may be PSTypeName."""
    return any(not shapes.is_exact(text) or text.upper() == "PSTYPENAME" for text in key.strings)


def note_key(scope: Scope, key: Value = ANY_DATA) -> None:
    """Note that a table has been given `key`."""
    if may_be_key(key):
        scope.assign(TYPE_KEY, ANY_DATA, surely=False)


def check_table(scope: Scope, value: Value, span: Span) -> None:
    """Check a value that becomes an object if it is a table."""
    if TYPE_KEY in scope.variables and value.kind not in (TEXT, FILE) and not value.fields:
        scope.part("PSTypeName", span).unknown(f"a table whose keys are not known {REASON}")


def check_csv(call: Call, shape: str) -> None:
    """Check the first line of each file in `shape`."""
    found = None if shape[:2] == "//" else call.matches(shape)
    if found is None or any(_may_name_type(call, path) for path, folder, _ in found if not folder):
        call.unknown(f"a #TYPE line in {shapes.show(shape)} {REASON}")


def _may_name_type(call: Call, path: str) -> bool:
    content = call.disk.read(path, _MAX_CSV)
    call.dispatcher.spend(1 + len(content or b"") // 16_384)
    return content is None or content.lstrip(_BYTE_ORDER_MARKS).startswith(b"#")
