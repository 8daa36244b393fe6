"""`shellsift doctor`: tries each registered hook, and checks the settings, trust and log."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from shellsift.display import printable
from shellsift.engine import Engine
from shellsift.hosts.setup import checks, hook_checks
from shellsift.hosts.setup.targets import TARGETS

EXAMPLE = "shellsift doctor"


def configure(parser: ArgumentParser) -> None:
    """It takes no options."""


def run(arguments: Namespace) -> int:
    engine = Engine(log="off")
    context = engine.context()
    sections = {target.title: hook_checks.agent(target, context) for target in TARGETS.values()}
    has_hook = any(check.status == "ok" for found in sections.values() for check in found)
    if not any(sections.values()):
        sections["Agents"] = [checks.Check("note", "none is set up", "shellsift install")]
    sections["Settings"] = list(checks.settings(engine, context))
    sections["Trust"] = list(checks.trusted(engine, context))
    sections["Log"] = list(checks.logged(engine, context))
    problems = 0
    for title, found in sections.items():
        if found:
            print(title)
        for check in found:
            problems += check.status == "problem"
            print(f"  {check.status:<8}{printable(check.text)}")
            if check.fix:
                print(f"  {'':<8}fix: {printable(check.fix)}")
    if problems:
        print(f"{problems} problem{'s' * (problems > 1)} found.")
    else:
        print("All is well." if has_hook else "No problem found, but no agent uses shellsift yet.")
    return int(problems > 0)
