"""dotnet's first run in a home changes it. That depends on PATH, which verdict files cannot set."""


def test_only_the_first_run_of_an_installed_dotnet_is_a_write(project):
    tools = project.home / "tools"

    def verdict(command="dotnet sln list"):
        return project.judge(command, PATH=str(tools)).classification

    assert verdict() == "safe"
    project.add({"~/tools/dotnet": ""})
    assert verdict() == "write"
    assert verdict("dotnet --info") == "safe"
    project.add({"~/.dotnet/10.0.100.dotnetFirstUseSentinel": ""})
    assert verdict() == "safe"
