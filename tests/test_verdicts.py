"""Judges every case in the TOML files, one test for each file. No command is run."""

import pytest
import verdict_data


def mistake(case, project):
    unknown_keys = case.keys() - verdict_data.KEYS
    if unknown_keys:
        return f"has the unknown keys {unknown_keys}"
    result = project.judge(case["input"], case.get("shell"))
    # kjell's `error` is a command that does not parse.
    expected = "unknown" if case["expect"] == "error" else case["expect"]
    decision = case.get("decision", "allow" if expected == "safe" else "pass")
    if (result.classification, result.decision) == (expected, decision):
        return None
    return f"expected {expected}/{decision}, got {result!r}"


@pytest.mark.parametrize(
    "path", verdict_data.files(), ids=lambda path: path.relative_to(verdict_data.HERE).as_posix()
)
def test_verdicts(path, shared_project, tmp_path):
    mistakes = []
    for number, case in enumerate(verdict_data.cases(path)):
        project = shared_project
        if "files" in case:
            project = shared_project.copy(tmp_path / str(number))
            project.add(case["files"])
        if found := mistake(case, project):
            mistakes.append(f"{case['input']!r}\n    {found}")
    if mistakes:
        pytest.fail("\n".join(mistakes), pytrace=False)
