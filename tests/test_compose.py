"""Compose has two spellings, and so two copies of its spec."""

from shellsift.programs.catalog import Catalog


def test_both_spellings_of_compose_have_the_same_grammar():
    docker, standalone = Catalog().table("docker"), Catalog().table("docker-compose")
    plugin = docker["subcommands"]["compose"]
    assert {key: standalone[key] for key in plugin} == plugin
    assert standalone["sets"] == {name: docker["sets"][name] for name in standalone["sets"]}
