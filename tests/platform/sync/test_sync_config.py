"""The config reads the same however it was saved, and its mistakes are named without secrets."""

import pytest

from codehop import RequestError
from codehop.sync.config import read_config
from codehop_ingest.system.addresses import without_login

CLEAN = """[[repository]]
name = "café"
url = "https://host.invalid/team/shop.git"
branch = "Main"
exclude = ["vendor/", "/gen/api"]

[[repository]]
path = "tools"
"""
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "case": CLEAN.replace("repository", "Repository", 1).replace("url", "URL").encode(),
    "scheme": CLEAN.replace("https", "HTTPS").encode(),
    "spaces": CLEAN.replace('= "', '=\t " ').replace('"\n', ' "  \n  ').encode(),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
    "windows patterns": CLEAN.replace('"vendor/", "/gen/api"', r"'vendor\', '.\gen\api'").encode(),
}


def read(folder, content):
    file = folder / "repositories.toml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_config(file)


@pytest.mark.parametrize("saved", SAVED)
def test_every_way_of_saving_reads_the_same(tmp_path, saved):
    assert [
        (each.name, each.source, each.branch, each.exclude) for each in read(tmp_path, SAVED[saved])
    ] == [
        ("café", "https://host.invalid/team/shop.git", "Main", ("vendor/", "/gen/api")),
        ("tools", str(tmp_path / "tools"), None, ()),
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("```", "code fence"),
        ('path = "a"\nexcludes = []', "'excludes' is not a key. Did you mean exclude?"),
        ('path = "a"\n[[repositories]]', "Did you mean repository?"),
        ('path = "a"\nPATH = "b"', "path twice"),
        ('path = "a"\n[[repository]]\nurl = "b/a.git"', "number 2: An earlier one is also named"),
        ('name = "a"', "either url or path"),
        ('path = "a"\nurl = "b"', "not both"),
        ('path = "a"\nbranch = 1.0', "branch must be text"),
        ('path = "a"\nbranch = "a:b"', "name of a branch"),
        (r'path = "C:\temp"', "single quotes"),
        (r'path = "C:\Users"', r"line 2.*single quotes"),
        ("path = \u201ca\u201d", "straight quotes"),
        ("url = https://bot:s3cret@host.invalid/a", "line 2"),
        ('path = "https://bot:s3cret@host.invalid/a"', "Give that as url"),
        ('url = "https://bot:s3cret/x@host.invalid/a"', "%2F"),
        ('url = "https://host.invalid/a?token=s3cret"', "query"),
        ('url = "https://bot:s3cret"', "no valid host"),
        ('url = "https:/bot:s3cret@host.invalid/a"', "should read like"),
        ('url = "bot:s3cret@host.invalid:a"', "should read like"),
        ('url = "ssh://bot:s3cret@host.invalid/a"', "use a key"),
        ('url = "ssh://-oProxyCommand=x/a"', "no valid host"),
        ('url = "ext::true"', "helper program"),
        ('url = "ftp://bot:s3cret@host.invalid/a"', "scheme"),
    ],
)
def test_a_mistake_is_named(tmp_path, lines, cause):
    with pytest.raises(RequestError, match=cause) as refusal:
        read(tmp_path, f"[[repository]]\n{lines}\n")
    assert "s3cret" not in str(refusal.value)


def test_a_file_that_is_missing_or_empty(tmp_path):
    with pytest.raises(RequestError, match=r"none\.toml"):
        read_config(tmp_path / "none.toml")
    with pytest.raises(RequestError, match="lists nothing"):
        read(tmp_path, "# to do\n")


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://s3cret@host.invalid/a.git", "https://host.invalid/a.git"),
        ("https://bot:s3/cr@et@host.invalid:8/a", "https://host.invalid:8/a"),
        ("https://host.invalid/a?token=s3cret", "https://host.invalid/a"),
        ("https://bot:s3#cret@host.invalid/a", "https://(hidden)"),
        ("git@host.invalid:team/a.git", "host.invalid:team/a.git"),
        ("/srv/git/a@2.git", "/srv/git/a@2.git"),
    ],
)
def test_an_address_is_shown_without_its_login(address, shown):
    assert without_login(address) == shown
