"""The variables that a command sets for a program: harmless, or orders that it may obey."""

from __future__ import annotations

from shellsift import environment
from shellsift.effects import Part
from shellsift.lazy import imported
from shellsift.shapes import matches_any
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call

_KUBECONFIG = "shellsift.programs.handlers.kubeconfig"


def check(call: Call, obeyed: list[str] | None) -> None:
    """Judge the variables that the command gives a program that acts on `obeyed`, or on any."""
    for name, value in call.env.items():
        if environment.is_harmless(name, value.text):
            continue
        if obeyed is not None and not (matches_any(name, obeyed) or environment.is_acted_on(name)):
            continue
        if name == "KUBECONFIG" and imported(_KUBECONFIG, "is_users_own")(call, value):
            continue
        # A part of its own: a rule that allows the program does not allow this.
        assignment = call.inner(Part(f"{name}=", value.span))
        if environment.names_a_command(name):
            assignment.run_code("sh", value, stdin=UNKNOWN, env={})
        elif environment.names_a_host(name):
            imported("shellsift.addresses", "contact_host")(assignment, value)
        else:
            assignment.unknown(f"{call.part.label} may take orders from {name}")
