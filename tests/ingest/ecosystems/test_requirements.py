"""The files from which a project's dependencies are read, to choose between providers."""

from annotated import graph_of


def required(language, files):
    return set(graph_of(files).interface.exports.requires[language])


def test_pip_requirements_give_their_names_and_nothing_of_their_addresses():
    text = "# pinned\nRival_Two>=1\n-i https://host/simple?token=abc\nkit[extra] ; os_name=='nt'\n"
    assert required("python", {"a.py": "", "requirements-dev.txt": text}) == {"rival-two", "kit"}


def test_a_gradle_version_catalog_gives_coordinates():
    text = '[libraries]\na = "com.x:one:1"\nb = { group = "com.x", name = "two", version = "1" }\n'
    found = required("java", {"A.java": "class A {}", "gradle/libs.versions.toml": text})
    assert {"com.x:one", "com.x:two"} <= found
