"""redis-cli: a command, in any letter case, comes from the operands or from each line of input."""

from __future__ import annotations

from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# `a|b` is the subcommand b of a. None of these has an argument that stores its result.
_READS = """
    ping echo info time dbsize lastsave role select exists type ttl pttl expiretime pexpiretime
    keys scan randomkey dump get mget strlen getrange getbit bitcount bitpos hget hmget hgetall
    hkeys hvals hlen hexists hstrlen hscan hrandfield llen lrange lindex lpos scard smembers
    sismember smismember srandmember sscan sinter sintercard sunion sdiff zcard zcount zlexcount
    zrange zrangebyscore zrangebylex zrevrange zrevrangebyscore zrank zrevrank zscore zmscore zscan
    xlen xrange xrevrange xread xpending xinfo geopos geodist geohash geosearch sort_ro json.get
    json.mget json.type json.objkeys json.arrlen ft.info ft.search ft._list object|encoding
    object|freq object|idletime object|refcount memory|usage memory|stats memory|doctor client|list
    client|info client|id cluster|info cluster|nodes cluster|slots cluster|shards cluster|keyslot
    command|count command|docs command|info latency|latest latency|history latency|doctor
    module|list pubsub|channels pubsub|numsub pubsub|numpat slowlog|len slowlog|get acl|whoami
    acl|users acl|cat zrevrangebylex zrandmember zdiff zinter zunion zintercard httl hpttl
    substr lcs bitfield_ro georadius_ro georadiusbymember_ro json.strlen json.objlen ts.info ts.get
    ts.range ft.explain bf.exists bf.info client|getname cluster|myid cluster|links
    cluster|replicas cluster|countkeysinslot cluster|getkeysinslot command|list function|list
    function|stats script|exists latency|histogram latency|graph memory|malloc-stats
    pubsub|shardchannels sentinel|masters sentinel|master sentinel|replicas sentinel|slaves
    sentinel|sentinels sentinel|get-master-addr-by-name sentinel|ckquorum
"""
_WRITES = """
    set setex psetex setnx mset getset getdel getex append incr incrby decr decrby del unlink
    expire pexpire expireat persist rename copy move restore migrate hset hmset hdel hincrby lpush
    rpush lpop rpop blpop brpop lset lrem ltrim sadd srem spop zadd zrem zincrby xadd xdel xtrim
    xack xgroup xreadgroup publish flushdb flushall swapdb save bgsave bgrewriteaof shutdown
    replicaof slaveof json.set json.del config|set config|rewrite config|resetstat client|kill
    slowlog|reset acl|setuser acl|deluser
"""
_SECRETS = "monitor acl|list acl|getuser"
_RUNS = "eval evalsha eval_ro evalsha_ro fcall fcall_ro module|load"
_PLAIN_SETTINGS = (
    "max", "append", "save", "dir", "dbfilename", "databases", "port", "bind", "timeout", "tcp-",
    "protected-mode", "notify-", "log", "slowlog-", "cluster-enabled", "hz", "io-threads",
    "client-", "lazyfree-", "repl-", "replica-", "min-", "active", "aof-", "auto-aof-", "rdb",
    "hash-max-", "list-max-", "set-max-", "zset-max-", "latency-", "stop-writes-", "lua-", "lfu-",
)  # fmt: skip
_MODES = (
    "--scan", "--bigkeys", "--memkeys", "--hotkeys", "--keystats", "--stat", "--latency",
    "--latency-history", "--latency-dist", "--eval", "--rdb",
)  # fmt: skip


def judge(call: Call, arguments: Arguments) -> None:
    for uri in arguments.values("-u"):
        if "@" in uri.known.partition("://")[2].partition("/")[2]:  # the host follows even this
            call.unknown(f"the host in {uri} is not understood", uri)
    if arguments.operands:
        _command(call, arguments.operands)
    elif not arguments.has(*_MODES):
        stream = call.take_input()
        if stream.text is None or not stream.text.replace("\n", "").isprintable():
            call.runs("runs commands from input that is not known")
            return
        span = stream.span or call.part.span
        for line in stream.text.split("\n"):
            if words := [Word(text, span) for text in line.split(" ") if text]:
                _command(call, words)


def _command(call: Call, words: Sequence[Word]) -> None:
    first, *rest = words
    texts = ["?" if word.many or word.text is None else word.text.lower() for word in words[:2]]
    names = {texts[0], "|".join(texts)} if "|" not in texts[0] else set()
    if "config|get" in names:
        for name in rest[1:]:
            if not name.known.lower().startswith(_PLAIN_SETTINGS) or name.many:
                call.discloses(f"the setting {name} may hold a password", name)
    elif names.intersection(_WRITES.split()):
        call.changes(f"{first} changes the server's data or state", first)
    elif names.intersection(_SECRETS.split()):
        call.discloses(f"{first} may print passwords", first)
    elif names.intersection(_RUNS.split()):
        call.runs(f"{first} runs code on the server", first)
    elif not names.intersection(_READS.split()):
        call.unknown(f"the command {first} is not listed", first)
