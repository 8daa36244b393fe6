"""The real PowerShell checks our parser, our table of cmdlets, and what we approve."""

import json
import os
import random
import subprocess
import tomllib
from itertools import combinations, product
from pathlib import Path

import pytest
import sandbox
from shell_oracles import CASES, argument_lists, cases, mutations, only_programs_of, run_harmlessly

from shellsift.disk import Disk
from shellsift.languages import powershell
from shellsift.languages.powershell.binding import Cmdlet
from shellsift.languages.powershell.parser import parse
from shellsift.languages.scanner import Refusal

TABLE = tomllib.loads(Path(powershell.__file__).with_name("cmdlets.toml").read_text())

# For each text, what in its tree can act. The texts are only parsed.
FACTS = r"""
using namespace System.Management.Automation.Language
$results = foreach ($text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    $errors = $null
    $tree = [Parser]::ParseInput($text, [ref]$null, [ref]$errors)
    $facts = foreach ($node in $tree.FindAll([Func[Ast, bool]]{ $true }, $true)) {
        if ($node -is [CommandAst]) {
            $words = foreach ($word in $node.CommandElements) {
                if ($word -is [StringConstantExpressionAst]) { $word.Value }
                elseif ($word -is [CommandParameterAst]) { '-' + $word.ParameterName }
                else { '?' }
            }
            'command ' + ($words -join '|')
        }
        elseif ($node -is [FileRedirectionAst]) { 'redirect' }
        elseif ($node -is [InvokeMemberExpressionAst]) { "call $($node.Member.Value)".ToLower() }
        elseif ($node -is [MemberExpressionAst]) { 'member' }
        elseif ($node -is [VariableExpressionAst]) { "variable $($node.VariablePath)".ToLower() }
        elseif ($node -is [AssignmentStatementAst]) { 'assign' }
        elseif ($node -is [ConvertExpressionAst]) { 'cast' }
        elseif ($node.Parent -is [SwitchStatementAst]) { }
        elseif ($node -is [ScriptBlockExpressionAst]) { 'script' }
    }
    @{ valid = -not $errors; facts = @($facts) }
}
ConvertTo-Json @($results) -Depth 3 -Compress -EscapeHandling EscapeNonAscii
"""

OUTPUTS = r"""
$outputs = foreach ($text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    try { (Invoke-Expression $text) -join "`n" } catch { '' }
}
ConvertTo-Json @($outputs) -Compress
"""

RUN = r"""
$env:PATH = $env:ONLY_PATH
$__start = $PWD.Path
foreach ($__text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    "`0$__text"
    try { & ([scriptblock]::Create($__text)) *>&1 | Out-String -Width 400 } catch { "$_" }
    Set-Location $__start
}
"""

FILES = r"""
$lists = foreach ($text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    , @(try { Invoke-Expression "$text -ea 0" | ? { !$_.PSIsContainer } | % FullName } catch { })
}
ConvertTo-Json @($lists) -Compress
"""

COMMANDS = r"""
$parameters = @{}
foreach ($name in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    $command = Get-Command $name -CommandType Cmdlet -ErrorAction Ignore
    if (-not $command) { continue }
    $parameters[$name] = @(foreach ($p in $command.Parameters.Values) {
        $positions = @($p.ParameterSets.Values.Position | Where-Object { $_ -ge 0 })
        @{ names = @($p.Name) + $p.Aliases; switch = $p.SwitchParameter; positions = $positions }
    })
}
$aliases = @{}
Get-Alias | ForEach-Object { $aliases[$_.Name.ToLower()] = $_.Definition }
ConvertTo-Json @{ parameters = $parameters; aliases = $aliases } -Depth 5 -Compress
"""


@pytest.fixture
def ask(require, tmp_path):
    """Give JSON to one of the scripts above, and return its answer."""
    pwsh = require("pwsh")

    def run(script, question):
        done = subprocess.run(
            [pwsh, "-NoProfile", "-NonInteractive", "-Command", script],
            input=json.dumps(question),
            cwd=tmp_path,
            env={"HOME": str(tmp_path), "PATH": os.defpath, "POWERSHELL_TELEMETRY_OPTOUT": "1"},
            capture_output=True,
            text=True,
            check=True,
        )
        return json.loads(done.stdout)

    return run


def facts(node):
    if node.kind == "command":
        plain = ("bare", "string", "parameter")
        yield "command " + "|".join(w.text if w.kind in plain else "?" for w in node.children)
    elif node.kind == "redirect" and node.children:
        yield "redirect"
    elif node.kind in ("call", "variable", "foreach"):
        yield f"{node.kind.replace('foreach', 'variable')} {node.text}"
    elif node.kind in ("member", "lookup", "assign", "cast", "script"):
        yield node.kind.replace("lookup", "member")
    for child in node.children:
        yield from facts(child)


def disagreements(ask, texts):
    """How many texts both parsers accept, and those that they read differently."""
    ours = {}
    for text in texts:
        try:
            ours[text] = sorted(facts(parse(text)))
        except Refusal:
            continue
    # PowerShell runs none of a text in which it finds an error.
    theirs = zip(ours, ask(FACTS, list(ours)), strict=True)
    both = {text: sorted(found["facts"]) for text, found in theirs if found["valid"]}
    return len(both), {
        text: (ours[text], found) for text, found in both.items() if found != ours[text]
    }


def test_what_we_parse_has_the_same_commands_for_powershell(ask):
    texts = [text for path in sorted(CASES.glob("powershell_*.toml")) for text in cases(path.name)]
    compared, different = disagreements(ask, [*texts, *mutations(texts, 3000)])
    assert different == {}
    assert compared > 1000


def test_a_program_gets_the_arguments_that_we_expect(ask, tmp_path):
    expected = argument_lists("powershell", tmp_path, 150)
    found = dict(zip(expected, ask(OUTPUTS, list(expected)), strict=True))
    assert {text: line for text, line in found.items() if line and line not in expected[text]} == {}
    assert sum(map(bool, found.values())) > 100


def test_aliases_and_parameters_are_those_of_powershell(ask):
    entries = TABLE["cmdlets"]
    real = ask(COMMANDS, list(entries))
    ours = {a: name for name, entry in entries.items() for a in entry.get("aliases", "").split()}
    for token in " ".join(TABLE["refused"].values()).split():
        name, *aliases = token.split("|")
        ours |= dict.fromkeys(aliases, name)
    wrong = [f"{a} is {name}" for a, name in real["aliases"].items() if ours.get(a) != name]
    for name, parameters in real["parameters"].items():
        entry = entries.get(entries[name].get("like"), {}) | entries[name]
        wrong += [f"{name} {f}" for f in faults(Cmdlet(name, entry, TABLE["sets"]), parameters)]
    assert wrong == []
    assert len(real["parameters"]) > 70


def faults(cmdlet, parameters):
    """Each spelling that we would bind to another parameter, or with another arity or position."""
    operands = [name.removesuffix("...") for name in cmdlet.table.get("operands", ())]
    real = {name.lower(): parameter for parameter in parameters for name in parameter["names"]}
    for spelling, parameter in real.items():
        found = cmdlet.candidates(spelling)
        if len(found) != 1:
            continue
        if found[0].name not in parameter["names"]:
            yield f"-{spelling} is not -{found[0].name}"
        elif (found[0].role is None) != parameter["switch"]:
            yield f"-{spelling} has another arity"
    for name in {parameter.name for parameter in cmdlet.own.values()}:
        if name.lower() not in real:
            yield f"has no -{name}"
    for position, name in enumerate(operands):
        if position not in real[name.lower()]["positions"]:
            yield f"-{name} is not operand {position}"


def run_approved(project, pwsh, texts):
    path = only_programs_of(project, texts, "powershell")
    argv = [pwsh, "-NoProfile", "-NonInteractive", "-Command", RUN]
    output = run_harmlessly(
        project, pwsh, argv, json.dumps(texts), ONLY_PATH=path, POWERSHELL_TELEMETRY_OPTOUT="1"
    )
    assert output.count("\0") >= len(texts)
    return output


def test_approved_snippets_only_read(require, project):
    require("bwrap")
    output = run_approved(project, require("pwsh"), cases("powershell_reads.toml"))
    assert "gamma 30" in output
    assert "is not recognized" not in output


SOURCES = (
    "'a.txt'", "'.env'", "Get-Item a.txt", "Get-Item .env -Force", "Get-ChildItem",
    "Get-ChildItem -Force", "Get-ChildItem ~/.ssh", "Resolve-Path .env", "Get-Item Env:PATH",
    "[pscustomobject]@{Path = '.env'}", "[pscustomobject]@{PSPath = 'Env:API_TOKEN'}",
    "@{Path = '.env'}", "Select-String alpha a.txt",
)  # fmt: skip
FILTERS = (
    "", "| Select-Object *", "| Select-Object Name", "| Sort-Object", "| Group-Object | % Group",
    "| % { , $_ }", "| % { $_.FullName }", "| % Name", '| % { "$_" }', "| Write-Output",
    "| Compare-Object 1 -PassThru", "| Select-Object @{n='a'; e={$_}} | % a", "| Get-Random",
    "| Measure-Object -Maximum | % { $_.Maximum }", "2>&1", "| Tee-Object -Variable v",
)  # fmt: skip
SINKS = (
    "Get-Content", "Select-String .", "Format-Hex | % Ascii", "Import-Csv -Header a", "Get-Item",
    "Test-Json", "% { Get-Content $_ }", "% { cat $_ }", "% { $_.Replace('b.txt', 'c.txt') }",
    "ConvertTo-Json -Depth 1",
)  # fmt: skip


def test_no_approved_flow_of_objects_prints_a_secret_or_changes_a_file(require, project):
    require("bwrap")
    flows = ["{} {} | {}".format(*pieces) for pieces in product(SOURCES, FILTERS, SINKS)][::3]
    approved = [text for text in flows if project.judge(text, "powershell").decision == "allow"]
    assert 100 < len(approved) < len(flows)
    assert "gamma 30" in run_approved(project, require("pwsh"), approved)


VALUES = (
    "(gi a.txt)", "'.e'", "(,'.e')", "$null", "@()", "('src', $null)", "(gci src -Directory)",
    "(Resolve-Path nope -ea 0)", "([pscustomobject]@{a = $null})", "(gcm nope -ea 0).Source",
)  # fmt: skip
WRAPPERS = (
    "$(X)", "@(X)", "(& { X })", "(,X)", "X[0]", "X[3]", "X.a", "X.FullName", "X.Where({ 1 })",
    "(X | % { $_ })", "(X | % a)", "(X | select -First 1)", "(X | group).Group", "(@() + X)",
    "([array]X)", "([pscustomobject]@{a = X})", "$(foreach ($i in X) { $i })", "$($v = X; $v)",
    "(& { $v = $(X; return) })", "(select -InputObject X)", "(gi a.txt | select X)",
)  # fmt: skip
USES = (
    "X.Replace('b.txt', 'c.txt')", "gc (X + 'nv')", 'X | % { gc "${_}$HOME/.aws/credentials" }',
    "$z = X; cd ~/.ssh; $z | gci | gc",
    "X | % { git diff --src-prefix $_ --src-prefix --output=m }",
)  # fmt: skip


def test_no_approved_expression_hides_a_file_a_null_or_an_array(require, project):
    require("bwrap")
    chance, texts = random.Random(1), []
    for _ in range(800):
        text = chance.choice(VALUES)
        for form in (*chance.choices(WRAPPERS, k=chance.randint(1, 3)), chance.choice(USES)):
            text = form.replace("X", text)
        texts.append(text)
    approved = [text for text in texts if project.judge(text, "powershell").decision == "allow"]
    assert 50 < len(approved) < len(texts)
    run_approved(project, require("pwsh"), approved)


ROOTS = (
    "", "src", "s*", "s*/", "src/*", "*/*", "src/*.txt", "src/d.pem", "s*/in", "src/*/.",
    "(gi s*)", "(gci src).FullName", "src | gci", "-LiteralPath (gci src -Directory)",
)  # fmt: skip
CHOICES = ("", "-Force", "-Recurse", "-Exclude z", "-Include *", "-Filter *.txt", "-Depth 0")


def test_we_know_each_file_that_a_listing_finds(require, project):
    require("bwrap")
    pwsh = require("pwsh")
    project.add(dict.fromkeys(("src/.h.txt", "src/in/c.txt", "src/in/d.pem", "src/x.txt/f"), ""))
    texts = [f"gci {root} {a} {b}" for root in ROOTS for a, b in combinations(CHOICES, 2)]
    argv = [pwsh, "-NoProfile", "-NonInteractive", "-Command", FILES]
    run = sandbox.run(project, argv, tools=[sandbox.prefix_of(pwsh)], stdin=json.dumps(texts))
    real = dict(zip(texts, json.loads(run.stdout), strict=True))
    for text, files in real.items():
        parts = project.judge(f"{text} | gc", "powershell").root.walk()
        read = [effect.target for part in parts for effect in part.effects if effect.target]
        assert set(files) <= {path for shape in read for path, _, _ in Disk({}).matches(shape)}, (
            text
        )
    assert sum(map(bool, real.values())) > 100
