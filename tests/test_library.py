"""`shellsift.classify` and its result."""

import pytest

import shellsift


def test_a_reason_reads_as_a_sentence(shared_project):
    reason = shared_project.judge("npm run lint").reason
    assert reason == "npm run: runs lint, whose code is not in the command"


def test_the_library_notices_new_settings(project):
    assert shellsift.classify("ls", project.work).decision == "allow"
    project.add({".shellsift/config.toml": "[deny.ls]"})
    result = shellsift.classify("ls", cwd=project.work)
    assert (result.classification, result.decision) == ("safe", "deny")
    with pytest.raises(ValueError, match="unknown shell"):
        shellsift.classify("ls", shell="fish")
