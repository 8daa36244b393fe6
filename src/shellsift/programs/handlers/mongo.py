"""mongosh: `--eval` code made of chains of reading methods, with literal arguments."""

from __future__ import annotations

import re

from shellsift.programs.handlers.lookahead import hidden_options
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# A string has no escapes, so an operator cannot hide in one. No escape ends a pattern early.
_TOKEN = re.compile(
    r"""[ \t\r\n]*("[^"\\\n]*"|'[^'\\\n]*'|/(?![*+?])(?:[\w ^$.*+?@|-]|\\[.dsw])+/[im]?"""
    r"""|\d+(?:\.\d+)?|[\w$]+|=>|[][(){}.,:;+*=-])""",
    re.ASCII,
)
_METHODS = """
    getCollection getSiblingDB getCollectionNames getCollectionInfos getName version stats
    serverStatus hello isMaster hostInfo find findOne count countDocuments estimatedDocumentCount
    distinct aggregate getIndexes getIndexKeys dataSize storageSize totalSize totalIndexSize limit
    skip sort pretty toArray explain hint projection maxTimeMS status conf printReplicationInfo
    printSecondaryReplicationInfo currentOp getProfilingStatus getReplicationInfo serverBuildInfo
    getShardDistribution getBalancerState isCapped itcount size next hasNext join slice toFixed
"""
# All that may be asked of a collection whose name is computed, and so could be `system.users`.
_MEASURES = """
    count countDocuments estimatedDocumentCount getIndexes stats dataSize storageSize totalSize
    totalIndexSize
"""
_COMMANDS = """
    ping hello isMaster buildInfo serverStatus dbStats collStats listDatabases listCollections
    listIndexes replSetGetStatus connectionStatus hostInfo top
"""
_OPERATORS = """
    $eq $ne $gt $gte $lt $lte $in $nin $and $or $nor $not $exists $type $regex $options $size $all
    $elemMatch $expr $text $search $slice $match $group $project $sort $limit $skip $count $unwind
    $lookup $sample $facet $bucket $sortByCount $addFields $indexStats $sum $avg $min $max $first
    $last $push $addToSet $cond $ifNull $concat $toString $dateToString $add $subtract $multiply
    $divide $natural $set $unset $replaceRoot $arrayElemAt $filter $map $round $toLower $toUpper
    $year $month $dayOfMonth $hour $dateTrunc $toDate $strLenCP $collStats $mod $switch
"""
_CONSTRUCTORS = ("ObjectId", "ISODate", "Date", "UUID", "NumberLong", "NumberInt", "NumberDecimal")
# Other settings name a proxy, a file or a program that signs in.
_PLAIN_ADDRESS = r"[^?]*(?:\?(?:(?:authSource|directConnection|readPreference|tls)=\w+(?:&|$))+)?"
_ROOTS = ("db", "rs", "sh")
_PRINTERS = ("print", "printjson")
_LIBRARIES = ("JSON", "EJSON", "console", "Object")
# The shell may ignore an assignment to one of these, which then still leads to its environment.
_GLOBALS = ("process", "global", "globalThis", "module", "require", "config")
_RESERVED = (*_ROOTS, *_PRINTERS, *_CONSTRUCTORS, *_LIBRARIES, *_GLOBALS)
_SHOWN = ("show dbs", "show databases", "show collections", "show tables")
_SECRET_COLLECTIONS = ("system", "oplog")  # password hashes and signing keys
MAX_CODE = 10_000
MAX_DEPTH = 30


def judge(call: Call, arguments: Arguments) -> None:
    hidden_options(call, arguments)
    for word in arguments.operands:
        text = word.text or ""
        if text.endswith((".js", ".mongodb")):
            call.runs(f"runs the script {word}", word)
        elif text.startswith("mongodb://") and re.fullmatch(_PLAIN_ADDRESS, text):
            apply_role(call, "host", word)
        elif not text.replace("-", "_").isidentifier():
            call.unknown(f"{word} is neither a database's name nor a plain address", word)
    if not arguments.has("--eval"):
        call.take_input()
        call.runs("runs the code on its input")
    for word in arguments.values("--eval"):
        if word.text is None or not only_reads(word.text):
            call.unknown("its code is not a chain of listed reading methods", word)


def only_reads(code: str) -> bool:
    code = code.strip()
    if code in _SHOWN or re.fullmatch(r"use [\w-]+", code):
        return True
    if len(code) > MAX_CODE:
        return False
    tokens, position = [], 0
    while position < len(code):
        found = _TOKEN.match(code, position)
        if found is None or found[1].strip("'\"").startswith(_SECRET_COLLECTIONS):
            return False
        tokens.append(found[1])
        position = found.end()
    try:
        _Parser(tokens).statements()
    except ValueError:
        return False
    return True


def _is_private(name: str) -> bool:
    """Whether this could be one of the shell's own fields, which lead to its environment."""
    return name.startswith("_") and name != "_id"


class _Parser:
    """Each method raises ValueError for what it does not understand."""

    def __init__(self, tokens: list[str]) -> None:
        self.rest = tokens[::-1]
        self.names: list[str] = []  # the variables, and the parameters of open callbacks

    def take(self, *allowed: str) -> str:
        if not self.rest or (allowed and self.rest[-1] not in allowed):
            raise ValueError
        return self.rest.pop()

    def take_all(self, tokens: str) -> None:
        for token in tokens.split():
            self.take(token)

    def at(self, *tokens: str) -> bool:
        return bool(self.rest) and self.rest[-1] in tokens

    def skip(self, *tokens: str) -> bool:
        found = self.at(*tokens)
        if found:
            self.rest.pop()
        return found

    def statements(self) -> None:
        while self.rest:
            if self.at("{"):  # a block, where `value` would see a document
                raise ValueError
            name = self.new_name("=") if self.skip("const", "let", "var") else None
            self.expression(0)
            self.names += [name] if name else []
            if self.rest:
                self.take(";")

    def expression(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise ValueError
        self.term(depth)
        while self.skip("+"):
            self.term(depth)

    def term(self, depth: int) -> None:
        if self.skip("JSON", "EJSON"):
            self.take_all(". stringify (")
            self.expression(depth + 1)
            if self.take(",", ")") == ",":
                self.values(")", depth)  # literals only: a function here would be called
        elif self.plain_function():
            self.expression(depth + 1)
            while self.skip(","):
                self.expression(depth + 1)
            self.take(")")
        elif self.skip(*_ROOTS, *self.names):
            self.chain(depth)
        else:
            self.value(depth)

    def plain_function(self) -> bool:
        """Take the start of a call that only prints or lists its arguments."""
        if self.skip("console"):
            self.take_all(". log")
        elif self.skip("Object"):
            self.take_all(". keys")
        elif not self.skip(*_PRINTERS):
            return False
        self.take("(")
        return True

    def chain(self, depth: int) -> None:
        while self.at(".", "["):
            if self.take() == "[":
                self.subscript()
                continue
            name = self.take()
            if not self.skip("("):
                if not name.isidentifier() or _is_private(name):
                    raise ValueError
            elif name in ("runCommand", "adminCommand"):
                self.command()
            elif name in ("forEach", "map"):
                self.callback(depth)
            elif name == "getCollection" and self.at(*self.names):
                self.measure(")")
            elif name in _METHODS.split():
                self.values(")", 0)
            else:
                raise ValueError

    def subscript(self) -> None:
        if self.at(*self.names):
            self.measure("]")
            return
        key = self.take()
        if key[0] not in "'\"0123456789" or _is_private(key[1:-1]):
            raise ValueError
        self.take("]")

    def measure(self, end: str) -> None:
        """The rest of `db[name].count()` or `db.getCollection(name).count()`."""
        self.take()
        self.take_all(f"{end} .")
        self.take(*_MEASURES.split())
        self.take("(")
        self.values(")", 0)

    def callback(self, depth: int) -> None:
        """`printjson)` or `name => expression)`."""
        if not self.skip(*_PRINTERS):
            name = self.new_name("=>")
            if self.skip("{"):  # a block, where `value` would see a document
                raise ValueError
            self.names.append(name)
            self.expression(depth + 1)
            self.names.pop()
        self.take(")")

    def new_name(self, sign: str) -> str:
        """A name that is being bound. One that is called could then stand for any function."""
        name = self.take()
        if not name.isidentifier() or name in _RESERVED or _is_private(name):
            raise ValueError
        self.take(sign)
        return name

    def command(self) -> None:
        """One key only: JavaScript may reorder several, and the first is the command."""
        is_document = self.skip("{")
        name = self.take()
        is_named = is_document or name[0] in "'\""
        if not is_named or name.strip("'\"") not in _COMMANDS.split():
            raise ValueError
        if is_document:
            self.take(":")
            self.value(0)
            self.take("}")
        self.take(")")

    def values(self, end: str, depth: int) -> None:
        while not self.skip(end):
            if end == "}":
                self.key()
            self.value(depth + 1)
            if not self.skip(","):
                self.take(end)
                return

    def key(self) -> None:
        token = self.take()
        name = token.strip("'\"")
        if name.startswith("$"):
            is_listed = name in _OPERATORS.split()
        else:  # the driver turns the option `out` into the stage `$out`
            is_listed = name != "out" and (name != token or name.isidentifier())
        if not is_listed:
            raise ValueError
        self.take(":")

    def value(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise ValueError
        self.skip("-")
        token = self.take(*_CONSTRUCTORS) if self.skip("new") else self.take()
        if token == "Date" and self.skip("."):
            self.take_all("now ( )")
        elif token in _CONSTRUCTORS:
            self.take("(")
            self.values(")", depth)
        elif token in ("{", "["):
            self.values("}" if token == "{" else "]", depth)
        elif token not in ("true", "false", "null") and token[0] not in "'\"/0123456789":
            raise ValueError
        while self.skip("-", "*"):
            if not self.take().isdigit():
                raise ValueError
