"""mongosh: `--eval` code that is one chain of reading methods, with literal arguments."""

from __future__ import annotations

import re

from shellsift.programs.handlers.lookahead import hidden_options
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# A string or a pattern has no escapes, so an operator cannot hide in one.
_TOKEN = re.compile(
    r"""[ \t\r\n]*("[^"\\\n]*"|'[^'\\\n]*'|/[\w ^$.@|-][\w ^$.*+?@|-]*/[im]?"""
    r"""|-?\d+(?:\.\d+)?|[\w$]+|[][(){}.,:;])""",
    re.ASCII,
)
_METHODS = """
    getCollection getSiblingDB getCollectionNames getCollectionInfos getName version stats
    serverStatus hello isMaster hostInfo find findOne count countDocuments estimatedDocumentCount
    distinct aggregate getIndexes getIndexKeys dataSize storageSize totalSize totalIndexSize limit
    skip sort pretty toArray explain hint projection maxTimeMS status conf printReplicationInfo
    printSecondaryReplicationInfo
"""
_COMMANDS = """
    ping hello isMaster buildInfo serverStatus dbStats collStats listDatabases listCollections
    listIndexes replSetGetStatus
"""
_OPERATORS = """
    $eq $ne $gt $gte $lt $lte $in $nin $and $or $nor $not $exists $type $regex $options $size $all
    $elemMatch $expr $text $search $slice $match $group $project $sort $limit $skip $count $unwind
    $lookup $sample $facet $bucket $sortByCount $addFields $indexStats $sum $avg $min $max $first
    $last $push $addToSet $cond $ifNull $concat $toString $dateToString $add $subtract $multiply
    $divide $natural
"""
_CONSTRUCTORS = ("ObjectId", "ISODate", "Date", "UUID", "NumberLong", "NumberInt", "NumberDecimal")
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
        elif text.startswith("mongodb://") and "?" not in text:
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
    if code in _SHOWN:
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


class _Parser:
    """Each method raises ValueError for what it does not understand."""

    def __init__(self, tokens: list[str]) -> None:
        self.rest = tokens[::-1]

    def take(self, *allowed: str) -> str:
        if not self.rest or (allowed and self.rest[-1] not in allowed):
            raise ValueError
        return self.rest.pop()

    def skip(self, *tokens: str) -> bool:
        found = bool(self.rest) and self.rest[-1] in tokens
        if found:
            self.rest.pop()
        return found

    def statements(self) -> None:
        while self.rest:
            printers = 0
            while self.printer():
                printers += 1
            self.chain()
            for _ in range(printers):
                self.take(")")
            if self.rest:
                self.take(";")

    def printer(self) -> bool:
        if self.skip("JSON", "EJSON"):
            self.take(".")
            self.take("stringify")
        elif not self.skip("print", "printjson"):
            return False
        self.take("(")
        return True

    def chain(self) -> None:
        self.take("db", "rs", "sh")
        while self.skip("."):
            name = self.take()
            if not self.skip("("):
                if not name.isidentifier():
                    raise ValueError
            elif name in ("runCommand", "adminCommand"):
                self.command()
            elif name in _METHODS.split():
                self.values(")", 0)
            else:
                raise ValueError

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
        token = self.take(*_CONSTRUCTORS) if self.skip("new") else self.take()
        if token in _CONSTRUCTORS:
            self.take("(")
            self.values(")", depth)
        elif token in ("{", "["):
            self.values("}" if token == "{" else "]", depth)
        elif token not in ("true", "false", "null") and token[0] not in "'\"/-0123456789":
            raise ValueError
