"""What the few cmdlets that data cannot describe output, and do to the directory."""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.languages import other_shells, windows
from shellsift.languages.powershell import filters, objects, paths, type_names, variables
from shellsift.languages.powershell.objects import ANY_DATA, ANY_TEXT, ANYTHING, FILE, TEXT, Value
from shellsift.languages.powershell.scope import DIRECTORY, STRICT_MODE
from shellsift.shapes import ANY, HIDDEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.powershell.cmdlets import Run

_CSV_ENCODINGS = ("ascii", "default", "oem", "unicode", "utf8", "utf-8", "utf8bom", "utf8nobom")


def _may_lack_path(run: Run) -> bool:
    """Whether the cmdlet may get no path, and so use its default."""
    given = [run.values[name] for name in ("Path", "LiteralPath") if name in run.values]
    return not given or any("" in v.shapes or (v.optional and not run.has_pipeline) for v in given)


def get_child_item(run: Run) -> Value:
    if run.files is None:
        return ANYTHING
    roots = run.files
    if _may_lack_path(run):
        roots = [*roots, *run.walker.scope.variables[DIRECTORY].shapes]
        if ANY in roots:
            run.call.unknown("the directory is not known, and could be Env: or the registry")
    deep = run.has("Recurse", "Depth")
    hidden = run.has("Force", "Hidden", "Attributes")
    names, enters = _kept_names(run), run.has("Include", "Exclude") or not _ends_in_wildcards(run)
    if _may_stray(run, roots):
        starts = (shapes.prefix(root).rpartition("/")[0] or "/" for root in roots)
        roots, names, deep = [*roots, *starts], [], True
    starts_deep = [root for root in roots if deep or shapes.has_names(root, shapes.DEEP)]
    links = [link for root in starts_deep for link in other_shells.links_out(run.call, root)]
    found = links + [
        shape
        for root in (*roots, *links)
        for shape in paths.children(run.call, root, names, deep=deep, hidden=hidden, enters=enters)
    ]
    run.walker.scope.listed.update(filter(shapes.has_names, found))
    if not run.surely_has("Name"):
        return ANYTHING if run.has("Name") else Value(FILE, found).some
    path = run.call.locate(roots[0]) if len(roots) == 1 else None
    if path is None or path[:2] == "//" or not run.call.disk.is_directory(path):
        return ANY_TEXT
    return Value(TEXT, (shape[len(path.rstrip("/")) + 1 :] for shape in found)).some


def _ends_in_wildcards(run: Run) -> bool:
    """Whether each path surely does. One that is only not known exactly may be one directory."""
    if _may_lack_path(run) or run.has("LiteralPath"):
        return False
    leaves = (path.replace("\\", "/").rpartition("/")[2] for path in run.values["Path"].shapes)
    return all("*" in leaf or "?" in leaf for leaf in leaves)


def _may_stray(run: Run, roots: list[str]) -> bool:
    """Whether PowerShell may drop the filter, or list the directory above a wildcard."""
    typed = run.values.get("Path", objects.NULL).shapes
    if all(map(shapes.is_exact, roots)) or not any(char in "".join(typed) for char in "*?["):
        return False
    is_loose = any(path.endswith(("/", "\\", ".")) for path in typed) or any(
        not any(map(shapes.is_exact, root.rpartition("/")[::2])) for root in roots
    )
    return (is_loose and run.has("Recurse", "Depth")) or (run.has("Filter") and run.has("Include"))


def _kept_names(run: Run) -> list[str]:
    """Shapes for the names that -Filter or -Include lets through; none if that is not known."""
    patterns = run.values.get("Filter")
    if patterns is not None:
        if any(ANY in shape or "/" in shape or "\\" in shape for shape in patterns.shapes):
            run.call.unknown("its filter may hold a path")
    elif run.surely_has("Recurse") and not run.has("LiteralPath"):
        patterns = run.values.get("Include")  # Windows PowerShell may ignore it otherwise
    if patterns is None or patterns.optional or not all(map(_is_simple, patterns.shapes)):
        return []
    if run.has("Filter") and run.call.place.windows:
        return [windows.wildcard_shape(pattern) for pattern in patterns.shapes]
    # Outside Windows too, a filter's `a.*` matches `a`, and `a` matches `A`, as only a gap does.
    globs = (text.replace(".*", "*") if "*" in text else f"{text}*" for text in patterns.shapes)
    return [shapes.from_glob(glob, HIDDEN) for glob in globs]


def _is_simple(pattern: str) -> bool:
    is_plain = all(char.isalnum() or char in "*._-" for char in pattern)
    return is_plain and pattern != "" and not pattern.endswith(".")


def get_location(run: Run) -> Value:
    return variables.location(run.walker.scope)


def set_location(run: Run) -> Value:
    scope, call = run.walker.scope, run.call
    targets = run.files
    if targets is None:
        call.unknown("leaves the file system")
    if targets is None or any(s in ("-", "+") for v in run.values.values() for s in v.shapes):
        targets = [ANY]
    if _may_lack_path(run):
        targets, surely = [*targets, call.place.home], False
    else:  # a second parameter or a second path may make it fail
        surely = [value.many for value in run.values.values()] == [False]
    for target in targets:
        path = call.locate(target)
        surely = surely and bool(path and path[:2] != "//" and call.disk.is_directory(path))
    if run.cmdlet.name == "Push-Location":
        scope.pushed += scope.variables[DIRECTORY].shapes
    scope.assign(DIRECTORY, objects.text(*targets), surely=surely)
    return ANYTHING


def pop_location(run: Run) -> Value:
    scope = run.walker.scope
    scope.assign(DIRECTORY, objects.text(*scope.pushed or [ANY]), surely=False)
    return ANYTHING


def resolve_path(run: Run) -> Value:
    if run.files is None or run.has("Relative"):
        return ANY_TEXT if run.has("Relative") else ANYTHING
    found = [windows.spelt(path, run.call.place) for path in run.files]
    is_one = all(map(shapes.is_exact, found)) and not any(
        run.values[name].many for name in ("Path", "LiteralPath") if name in run.values
    )
    is_there = is_one and not _may_lack_path(run) and all(_exists(run, p) for p in run.files)
    return variables.path_info(found).counted(many=not is_one, optional=not is_there)


def _exists(run: Run, name: str) -> bool:
    path = run.call.locate(name)
    return path is not None and path[:2] != "//" and run.call.disk.exists(path)


def join_path(run: Run) -> Value:
    pieces = [run.values.get(name) for name in ("Path", "ChildPath", "AdditionalChildPath")]
    if pieces[0] is None or pieces[1] is None:
        return ANY_TEXT
    joined = pieces[0].counted(many=False, optional=False)
    for piece in filter(None, pieces[1:]):
        joined = objects.joined([joined, objects.text("/"), piece])
    drives = [shape.partition(":")[0] + ":/" for shape in pieces[0].shapes if ":" in shape]
    may_fail = "" in pieces[0].shapes or not all(_exists(run, drive) for drive in drives)
    return joined.counted(many=pieces[0].many, optional=pieces[0].optional or may_fail)


def split_path(run: Run) -> Value:
    path = run.values.get("Path")
    if path is None or set(run.values) - {"Path", "Parent"}:
        return ANY_TEXT
    if {*path.shapes} - {""} == {*variables.some_path(run.call.place).shapes}:
        return path.counted(many=path.many, optional=True)
    if path.exact is None:
        return ANY_TEXT
    name = path.exact.replace("\\", "/").rstrip("/")
    is_plain = shapes.is_exact(name) and name.count("/") > 1
    return objects.text(posixpath.dirname(name)) if is_plain else ANY_TEXT


def get_command(run: Run) -> Value:
    path = variables.some_path(run.call.place)
    return Value(objects.LIVE, fields={"source": path, "path": path}).some


def select_string(run: Run) -> Value:
    is_text = run.has("InputObject") and run.input.kind != FILE
    if not run.files or is_text or run.has("Raw", "Quiet"):
        return ANY_DATA
    return objects.record({"path": objects.text(*run.files)}).some


def import_csv(run: Run) -> Value:
    if run.has("Encoding"):  # in which any bytes may stand for `#`
        known = run.values["Encoding"].exact or ""
        if known.lower() not in _CSV_ENCODINGS:
            run.call.unknown("its encoding is not listed")
    for shape in [ANY] if run.files is None else run.files:
        type_names.check_csv(run.call, shape)
    return ANY_DATA


def convert_from_csv(run: Run) -> Value:
    if any(not shapes.is_exact(line) or "#" in line for line in run.input.shapes):
        run.call.unknown(f"a #TYPE line in its input {type_names.REASON}")
    return ANY_DATA


def convert_to_tables(run: Run) -> Value:
    if run.has("AsHashtable", "StringData"):
        type_names.note_key(run.walker.scope)
    return ANY_DATA


def where_object(run: Run) -> Value:
    nodes = {parameter.name: node for parameter, node in run.bound if node is not run.node}
    test = nodes.pop("FilterScript", None) or nodes.pop("Property", None)
    value = nodes.pop("Value", None)
    endings = []
    if test and not value and not nodes:
        endings = filters.of_condition(test) if test.kind == "script" else []
    elif test and value and len(nodes) == 1 and test.kind in ("bare", "string"):
        (operator,) = nodes
        if run.surely_has(operator):
            endings = filters.of_comparison(test.text.lower(), operator.lower(), value)
    return filters.narrowed(run.call, run.input, endings)


def for_each_object(run: Run) -> Value:
    kinds = [node.kind for parameter, node in run.bound if parameter.role == "block"]
    if len(kinds) > 1 and set(kinds) != {"script"}:
        run.call.unknown("may call a method with arguments")
    return objects.either(run.results).some


def select_object(run: Run) -> Value:
    if run.has("ExpandProperty") and run.has("Property"):
        run.call.unknown("adds properties to the objects that it expands")
    if run.has("ExpandProperty"):
        return objects.either(run.results).some
    if not run.has("Property"):
        is_one = run.values.get("First", run.values.get("Last", ANY_DATA)).exact == "1"
        is_one = is_one and not (run.has("First") and run.has("Last"))
        if run.has("ExcludeProperty"):
            return run.input.opaque
        return run.input.counted(many=not is_one, optional=True)
    # A column may not take the name of one of PowerShell's own members, such as psobject.
    is_unsure = any(ANY in name or name.startswith("ps") for name in run.columns)
    if is_unsure or len(run.columns) != len(run.results):
        return objects.either(run.results).opaque
    return objects.record(run.columns).some


def group_object(run: Run) -> Value:
    if run.has("AsHashTable"):
        type_names.note_key(run.walker.scope)
        if not run.input.is_inert:
            run.walker.scope.keep_live(ANY)
        return objects.either([run.input, *run.results]).opaque
    keys = objects.either(run.results or [run.input]).opaque
    fields = {"name": ANY_DATA, "count": ANY_DATA, "group": run.input.some, "values": keys}
    return objects.record(fields).some


def new_object(run: Run) -> Value:
    name = (run.values.get("TypeName", ANY_DATA).exact or "").lower().removeprefix("system.")
    if name in ("psobject", "pscustomobject") and not run.has("ArgumentList"):
        table = run.values.get("Property", objects.NULL)
        type_names.check_table(run.walker.scope, table, run.call.part.span)
        return table.opaque
    if run.has("Property"):
        run.call.unknown("sets the properties of a .NET object")
    arguments = [run.values["ArgumentList"]] if run.has("ArgumentList") else []
    return run.walker.members.static(name, "new", arguments, run.call.part.span)


def get_item_property(run: Run) -> Value:
    return ANY_DATA if run.files is None else ANYTHING  # a registry key's values, or a file's


def get_variable(run: Run) -> Value:
    names = run.values.get("Name")
    if names is None or names.optional or not all(map(str.isidentifier, names.shapes)):
        run.call.discloses("may print whatever the user's profile has set")
        return ANYTHING
    for name in names.shapes:
        variables.read(run.walker.scope, name.lower(), run.call.part.span)
    return ANYTHING


def set_strict_mode(run: Run) -> Value:
    run.walker.scope.assign(STRICT_MODE, ANY_DATA, surely=False)
    return objects.NULL


def out_file(run: Run) -> Value:
    if not run.files:
        run.call.changes("writes a file")
    return objects.NULL


def test_net_connection(run: Run) -> Value:
    host = run.values.get("ComputerName")
    if host is None or host.optional:
        run.call.contacts("internetbeacon.msedge.net")
    return ANY_DATA


def web_request(run: Run) -> Value:
    # Windows PowerShell hands a page to Internet Explorer's engine, which may run its scripts.
    is_parsed = run.cmdlet.name == "Invoke-WebRequest" and not run.surely_has("UseBasicParsing")
    if is_parsed and run.walker.may_be_legacy:
        run.call.unknown("without -UseBasicParsing, may run the page's scripts")
    return ANY_DATA
