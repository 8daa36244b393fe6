"""`replay` finds and reads what the installed Claude Code writes today."""

from clients import READ, WRITE, ClaudeCode
from histories import replay


def test_claude_codes_transcript(project):
    ClaudeCode(project).run("ls", READ, WRITE)  # with no terminal, it refuses the last two
    summary = replay(project)
    assert (summary["agents"], summary["approved"]) == ({"claude-code": 3}, 2)
    assert (summary["real_prompts"], summary["real_prompts_saved"]) == (2, 1)
    assert not any(summary["skipped_lines"].values())
