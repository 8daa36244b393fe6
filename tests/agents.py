"""Each agent's requests and replies, as the tests of the hooks make and read them."""

import json

# A config, and one command for each way in which it can decide.
RULES = '[allow.mkdir]\n[deny.rm]\nmessage = "never"\n[allow.wc]\ndeny_pattern = ["notes"]\n'
READ, WRITE, ALLOWED, ASKED, DENIED = "cat a.txt", "touch x", "mkdir x", "wc notes.md", "rm a.txt"
TOOLS = {"qwen": "run_shell_command", "gemini": "run_shell_command", "droid": "Execute"}


def claude_request(command, **fields):
    """The least that Claude Code's hook must be sent, as text."""
    return json.dumps({"tool_name": "Bash", "tool_input": {"command": command}, **fields})


def request_of(host, event, command, cwd, arguments=None):
    """`arguments` are those that the model gave its shell tool, beside the command."""
    arguments = {"command": command, **(arguments or {})}
    if host == "copilot":
        return {"cwd": cwd, "toolName": "bash", "toolArgs": arguments}
    if host in ("opencode", "cursor"):
        return {"hook_event_name": event, "cwd": cwd, **arguments}
    tool = {"tool_name": TOOLS.get(host, "Bash"), "tool_input": arguments}
    return {"hook_event_name": event, "cwd": cwd, **tool}


def decision_of(host, event, reply):
    """Read a reply just where that host looks."""
    if "hookSpecificOutput" in reply:
        output = reply["hookSpecificOutput"]
        assert host in ("claude-code", "codex", "qwen", "droid")
        assert output["hookEventName"] == event
        is_before = event == "PreToolUse"
        return output["permissionDecision"] if is_before else output["decision"]["behavior"]
    keys = {"copilot": "permissionDecision", "cursor": "permission"}
    return reply.get(keys.get(host, "decision"))
