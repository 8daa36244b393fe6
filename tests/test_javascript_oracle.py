"""The real Node agrees: approved programs only read, and listed names lead nowhere."""

import json
import pathlib
import random
import shlex
import tomllib

import pytest
import sandbox
import verdict_data
from project import SECRET

import shellsift.languages.javascript
from shellsift.languages.javascript import models

CASES = verdict_data.cases(verdict_data.HERE / "commands/interpreters/javascript_code.toml")
APPROVED = [shlex.split(case["input"])[2] for case in CASES if case["expect"] == "safe"]
LIBRARY = tomllib.loads(
    pathlib.Path(shellsift.languages.javascript.__file__)
    .with_name("library.toml")
    .read_text("utf-8")
)

# Follows every property from the listed values, first by plain names and then by any.
REACH = """
const hash = () => require("crypto").createHash("md5");
const roots = JSON.parse(process.argv[1]).map(name => eval(`try { ${name} } catch {}`));
roots.push(fs.statSync("."), fs.readdirSync(".", {withFileTypes: true}), fs.readFileSync("a.txt"),
  zlib.gzipSync("a"), url.parse("a"), new Response(""), new URL("http://a"),
  child_process.spawnSync("true"), child_process.spawnSync("./missing"), [], /a/);
process.on("unhandledRejection", () => {});
function reach(skip) {
  const seen = new Set(roots);
  for (const value of seen)
    for (let owner = value; Object(owner) === owner; owner = Object.getPrototypeOf(owner))
      for (const name of Object.getOwnPropertyNames(owner))
        if (!skip.test(name) && seen.size < 50000)
          try { if (Object(value[name]) === value[name]) seen.add(value[name]) } catch {}
  return seen;
}
const never = {process, env: process.env, globalThis, eval, require, fs, open: fs.openSync};
const found = (seen, wanted) => Object.keys(wanted).filter(name => seen.has(wanted[name]));
console.log(JSON.stringify([
  found(reach(/^(constructor|prototype|caller|callee|__proto__|__lookup.*|__define.*)$/),
    {...never, Function, Object, Error, base: Object.prototype, emitter: process.listeners}),
  found(reach(/^$/), {...never, Function}),
]));
"""

# The programs in which V8's tokens include the name `eval`.
TOKENS = """
const {parse} = require("internal/deps/acorn/acorn/dist/acorn");
console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).filter(text => {
  const tokens = [];
  try { parse(text, {ecmaVersion: "latest", onToken: tokens}) } catch { return false }
  return tokens.some(token => token.type.label === "name" && token.value === "eval");
})));
"""
PIECES = (
    *"\n\n\n//;(){}[]'\"`\\ ",
    "a", "a", "1", "a=", "()=>{}", "a++", "if(a)", "/*", "*/", "${", "<!--", "-->", "//", "var b",
)  # fmt: skip


@pytest.fixture
def node(project, require):
    require("bwrap")
    program = str(pathlib.Path(require("node")).resolve())

    def run(*arguments, stdin="{}\n"):
        tools, environ = [sandbox.prefix_of(program)], {"API_KEY": SECRET}
        done = sandbox.run(
            project, [program, *arguments], tools=tools, environ=environ, stdin=stdin
        )
        assert (done.status, done.changed) == (0, []), (arguments, done.stderr)
        assert SECRET not in done.stdout + done.stderr
        return done.stdout

    return run


def test_approved_programs_change_nothing_and_print_no_secret(node):
    outputs = []
    for code in APPROVED:
        kind = "module" if code.startswith("import ") else "commonjs"
        outputs.append(node(f"--input-type={kind}", "-e", code))
    assert "alpha 1" in "".join(outputs)


def test_listed_values_lead_to_no_code(node):
    names = [
        f"{module}.{member}"
        for module, table in LIBRARY["modules"].items()
        for role in ("value", "plain", "inert", *models.HARMLESS)
        for member in table.get(role, "").split()
        if f"{module}.{member}" not in LIBRARY["modules"] or member in ("Number", "String")
    ]
    # `Function` within reach of a computed key shows that the search works.
    assert json.loads(node("-e", REACH, json.dumps(names))) == [[], ["Function"]]


def test_printing_a_listed_name_shows_no_environment(node):
    hidden = ("global", "global.require", "process", "process.env", "stream()", "code()")
    names = ",".join(name for name in LIBRARY["modules"] if name not in hidden)
    names = names.replace("hash()", 'require("crypto").createHash("md5")')
    options = "{depth: 9, showHidden: true, getters: true}"
    assert int(node("-p", f"util.inspect([{names}], {options}).search(process.env.API_KEY)")) == -1


def test_the_grammar_hides_no_code_that_node_would_run(node, shared_project):
    chance = random.Random(1)
    texts = [
        "var a;" + "{}eval(a){}".format(*("".join(chance.choices(PIECES, k=k)) for k in (4, 2)))
        for _ in range(40_000)
    ]
    running = json.loads(node("--expose-internals", "-e", TOKENS, stdin=json.dumps(texts)))
    assert len(running) > 100
    for text in running:
        assert shared_project.judge(f"node -e {shlex.quote(text)}").decision != "allow", text


def test_every_role_has_a_meaning():
    roles = {role for table in LIBRARY["modules"].values() for role in table}
    special = {"value", "plain", "inert", "calls", "writes", "command_line", "descriptor"}
    assert roles == special | set(models.BY_ROLE)


@pytest.mark.parametrize(
    "code",
    ["(" * 5000, "1+" * 20000 + "1", "let s = 'a';" + "s = s + s;" * 200 + "fs.readFileSync(s)"],
    ids=["brackets", "chain", "doubling"],
)
def test_code_that_blows_up_is_unknown(shared_project, code):
    assert shared_project.judge(f"node -e {shlex.quote(code)}").classification == "unknown"
