"""Registers our hook in the agents' settings, removes it, and checks it. No hook imports this."""
