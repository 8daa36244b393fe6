"""`write_paths` approves the writes that really land there."""

from rule_checks import assert_approves


def test_only_writes_that_land_in_a_listed_path_are_approved(project):
    project.add({"out/link": "-> ../a.txt", "out/up": "-> ..", "out/x.log": ""})
    allowed = ["ls > out/a", "ls | tee -a out/a", "mkdir -p out/b/c", "sort -o out/a a.txt"]
    allowed += ["cd out && ls > a", "ls > out/run-$$.txt", "mkdir -p out/d && cd out/d"]
    allowed += ["sudo ls > out/a"]
    refused = ["ls > out/../a.txt", "ls > out/link", "ls > out/up/a.txt", "ls > outer", "rm -r out"]
    refused += ['ls > "out/$(cat list.txt)"', "ls | tee out/a b.txt", "ln -s /etc out/etc"]
    refused += ["ls > out/.claude/settings.json", "cd missing; ls > out/a; ls > a"]
    refused += ["cd out; echo x > json.py; python3 -c 'import json'", "cat .env > out/a"]
    refused += ["sudo rm out/a", "sudo sh -c 'ls > out/a'"]
    assert_approves(project, 'write_paths = ["out/**"]', allowed, refused)
    assert project.judge("ls > out/a").classification == "write"


def test_write_paths_take_in_their_directory_but_no_link_to_it(project):
    project.add({"out/a": "", "link": "-> out/a"})
    approved = ["mkdir -p out", "cp a.txt out/", "rm -rf out/*"]
    assert_approves(project, 'write_paths = ["out/**"]', approved, ["rm -r out", "rm link"])


def test_a_write_counts_for_the_folders_that_it_makes_and_where_it_really_lands(project):
    project.add({"out/": ""})
    refused = [
        "mkdir -p out/json/x; echo x > out/json/__init__.py; cd out && python3 -c 'import json'",
        "mkdir -p out/-om/x; cd out && sort * ../a.txt",
        "mkdir -p out/r/refs/h out/r/objects/x; git -C out/r status",
    ]
    assert_approves(
        project, 'write_paths = ["out"]', ["mkdir -p out/a/b && ls > out/a/b/c"], refused
    )
    assert_approves(project, 'write_paths = ["."]', [], ["cd ~; echo x > /proc/self/cwd/m"])


def test_only_the_shells_own_redirect_is_opened_as_the_user(project):
    refused = ["su -c '> out/x'", "su -c '{ echo; } > out/x'"]
    assert_approves(project, 'write_paths = ["out"]', ["sudo ls > out/x"], refused)


def test_inline_code_is_covered_but_moving_and_changing_modes_are_not(project):
    project.add({"out/a": ""})
    approved = ["""python3 -c 'open("out/b", "w")'""", "touch out/b", "rm out/a"]
    refused = ["mv out/a out/b", "chmod +x out/a"]
    assert_approves(project, 'write_paths = ["out"]', approved, refused)


def test_a_folder_that_is_made_only_to_be_left_is_written_too(project):
    refused = ["mkdir -p ~/m/../../work/out/b", "mkdir -p .claude/m/../../out/b"]
    assert_approves(project, 'write_paths = ["out"]', ["mkdir -p src/../out/b"], refused)
