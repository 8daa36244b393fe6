"""Properties, methods and casts: `members.toml` lists those that a script may use."""

from __future__ import annotations

import os

from shellsift import shapes
from shellsift.languages import other_shells, windows
from shellsift.languages.powershell import objects, type_names, variables
from shellsift.languages.powershell.objects import (
    ANY_DATA,
    ANY_TEXT,
    ANYTHING,
    FILE,
    LIVE,
    NEW_TABLE,
    NULL,
    TABLE,
    TEXT,
    Value,
)
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.languages.powershell.scope import Scope
    from shellsift.tomlcache import Table
    from shellsift.values import Span

_PATH = os.path.join(os.path.dirname(__file__), "members.toml")
# PowerShell attaches these to plain strings, and they lead back to live objects.
_ATTACHED = (
    "psdrive", "psprovider", "psbase", "psadapted", "psextended", "pstypenames", "invocationinfo",
)  # fmt: skip
# An array's own properties hide those of its items. SyncRoot is the array itself.
_OF_ARRAYS = ("count", "length", "longlength", "rank", "syncroot")
_FILE_WRITERS = ("delete", "moveto", "copyto", "create", "createtext", "appendtext", "openwrite")


def _listed(name: str, names: str) -> bool:
    return name in names.lower().split()


def _has_no_blank(value: Value) -> bool:
    text = "".join(value.shapes)
    return not shapes.may_split(text) and " " not in text and shapes.show(text).isprintable()


class Members:
    __slots__ = ("scope", "_table")

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._table: Table | None = None

    @property
    def table(self) -> Table:
        if self._table is None:
            self._table = self.scope.call.context.catalog.load(_PATH)
        return self._table

    def _refuse(self, label: str, span: Span) -> Value:
        self.scope.part(label, span).unknown("is not known to be harmless here")
        return ANYTHING

    def knows(self, owner: Value, name: str) -> bool:
        """Whether `get` can tell what the property `name` holds."""
        lists = self.table["properties"].values()
        if name in owner.fields or any(_listed(name, names) for names in lists):
            return True
        return owner.is_inert and name not in _ATTACHED

    def get(self, owner: Value, name: str, span: Span) -> Value:
        """The property `name` of each of `owner`'s objects."""
        found = owner.fields.get(name)
        if owner.kind == FILE and name in ("fullname", "name"):
            names = owner.shapes if name == "fullname" else map(shapes.base_name, owner.shapes)
            return Value(TEXT, names, many=owner.many, optional=owner.optional)
        if found is not None and owner.many and name in _OF_ARRAYS:
            return objects.either([found, owner if name == "syncroot" else ANY_DATA]).opaque
        if found is not None:
            found = found.emitted if owner.many else found
            return found.counted(many=found.many or owner.many, optional=True)
        if owner.is_inert and name == "psobject":
            return Value(LIVE, fields={"properties": ANY_DATA})
        if owner.is_inert and name not in _ATTACHED:
            return ANY_DATA
        if _listed(name, self.table["properties"]["inert"]):
            return ANYTHING if self.scope.may_be_live(name) else ANY_DATA
        if _listed(name, self.table["properties"]["live"]):
            return ANYTHING
        return self._refuse(f".{name}", span)

    def call(self, owner: Value, name: str, arguments: Sequence[Value], span: Span) -> Value:
        methods = self.table["methods"]
        if name == "gettype":
            return ANYTHING
        if name == "tostring" and owner.kind in (TEXT, FILE, LIVE) and not arguments:
            return objects.joined([owner])
        if (name, owner.kind) == ("trim", TEXT) and not arguments and _has_no_blank(owner):
            return owner.counted(many=owner.many, optional=True)
        if owner.kind == FILE and name in ("getfiles", "getdirectories") and not arguments:
            return ANYTHING
        if _listed(name, methods["any"]):
            return ANY_DATA
        # A live argument could be stored, and later be taken for data.
        if owner.kind == TEXT or (owner.is_inert and all(value.is_inert for value in arguments)):
            if name in ("add", "insert") and owner.kind != TEXT and len(arguments) > 1:
                type_names.note_key(self.scope, arguments[-2])
            if _listed(name, methods["inert"]):
                return ANY_DATA
            if owner.kind == TABLE and _listed(name, methods["table"]):
                return ANY_DATA
        if owner.kind == FILE and name in _FILE_WRITERS:
            self.scope.part(f".{name}()", span).changes("changes a file")
            return ANYTHING
        return self._refuse(f".{name}()", span)

    def get_or_call(self, owner: Value, name: str, span: Span) -> Value:
        """`ForEach-Object NAME`, which calls NAME if it turns out to be a method."""
        is_method = any(_listed(name, names) for names in self.table["methods"].values())
        if is_method or name in ("gettype", "invoke", *_FILE_WRITERS):
            return self.call(owner, name, (), span)
        found = self.get(owner, name, span)
        # A method of data, such as GetPSCommand, may return a live object.
        return ANYTHING if name.startswith(("get", "create", "invoke")) else found

    def static(self, owner: str, name: str, arguments: Sequence[Value], span: Span) -> Value:
        label = f"[{owner}]::{name}"
        roles = {key.lower(): role for key, role in self.table["roles"].items()}
        if f"{owner}::{name}" in roles and arguments:
            role = roles[f"{owner}::{name}"]
            taken = arguments if role == "names" else arguments[:1]
            return objects.either([self._apply_role(role, label, each, span) for each in taken])
        if (owner, name) == ("environment", "getfolderpath") and len(arguments) > 1:
            return self._refuse(label, span)  # the second argument may ask to create the folder
        if name == "new" and not arguments and _listed(owner, self.table["tables"]):
            return NEW_TABLE
        statics = {key.lower(): names for key, names in self.table["statics"].items()}
        return ANY_DATA if _listed(name, statics.get(owner, "")) else self._refuse(label, span)

    def _apply_role(self, role: str, label: str, value: Value, span: Span) -> Value:
        call = self.scope.part(label, span)
        if role == "changes":
            call.changes("changes files")
            return NULL
        if role == "environment":
            found = [variables.read_environment(call, name) for name in value.strings]
            return objects.either(found).counted(many=False, optional=True)
        # .NET has a directory of its own, which Set-Location may leave behind.
        for place in (self.scope.call.place, *self.scope.places):
            call.place = place
            for shape in value.strings:
                word = Word(windows.rooted(shape, place), span)
                windows.check_local(call, word)
                if role == "read":
                    for path in other_shells.resolutions(place.path(word.shape)):
                        call.reads(word.with_shape(path))
        return ANY_TEXT if role == "read" else ANY_DATA

    def cast(self, name: str, value: Value, span: Span) -> Value:
        if name == "string":
            return objects.joined([value])
        if name == "void":
            return NULL
        # From a hash table, a cast would set an XmlDocument's properties.
        is_xml = name == "xml" and value.kind == TEXT
        if is_xml or _listed(name.removesuffix("[]"), self.table["casts"]):
            return ANY_DATA
        if value.kind == TABLE and name in ("ordered", "hashtable"):
            return value
        if name.startswith(("psobject", "pscustomobject")):
            type_names.check_table(self.scope, value, span)
        elif "hashtable" in name:  # it takes the keys of any other kind of dictionary
            type_names.note_key(self.scope)
        if _listed(name.removesuffix("[]"), self.table["containers"]):
            return value.some if value.kind == FILE else value.opaque
        if _listed(name, self.table["tables"]) and value.is_inert:
            return NEW_TABLE
        return self._refuse(f"[{name}]", span)
