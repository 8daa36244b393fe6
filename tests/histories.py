"""Makes the transcripts that `replay` reads."""

import json

from terminal import run

REFUSED = {"toolDenialKind": "user-rejected"}


def history(project, *lines):
    """Write JSON Lines, in which a string stands for that command. Returns the file's path."""
    objects = ({"command": line} if isinstance(line, str) else line for line in lines)
    path = project.root / "history.jsonl"
    path.write_text("".join(f"{json.dumps(line)}\n" for line in objects), encoding="utf-8")
    return path


def claude_call(command, outcome=None):
    """The two lines of a call in Claude Code's transcript. `outcome` goes on the second."""
    use = {"type": "tool_use", "id": "call", "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": "call", "content": ""}
    return [
        {"type": "assistant", "message": {"content": [use]}},
        {"type": "user", "message": {"content": [result]}, **(outcome or {})},
    ]


def replay(project, *arguments, **environ):
    """The summary that `replay --json` prints."""
    done = run(project, "replay", "--json", *arguments, **environ)
    assert done.code == 0, done.err
    return json.loads(done.out)
