"""However a file was saved, it gives the same text on the same lines."""

import random

import pytest

from codehop_ingest.system.decoding import decode

TEXT = 'def café():\n    """Señor “x”"""\n\n\x0cdef after():\n    pass\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode(encoding, mark, line_end):
    assert decode((mark + TEXT.replace("\n", line_end)).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-32", "cp1252"])
def test_other_encodings(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


def test_utf_16_without_a_mark_that_is_mostly_not_ascii():
    text = "# " + "一个很长的注释。" * 5 + "\ndef f(): pass\n"
    assert decode(text.encode("utf-16-le")) == text


@pytest.mark.parametrize(("encoding", "text"), [("koi8-r", "имя = 1"), ("shift_jis", "表 = '~'")])
def test_a_true_coding_line(encoding, text):
    text = f"#!/bin/python\n# -*- coding: {encoding} -*-\n{text}"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("actual", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "declared", ["ascii", "utf-8", "utf-16", "cp037", "rot13", "hex", "unicode_escape", "nonsense"]
)
def test_a_false_coding_line(declared, actual):
    for text in (f"# coding: {declared}\n{TEXT}", f"# coding: {declared} \n{TEXT}"):
        assert decode(text.encode(actual)) == text


@pytest.mark.parametrize("text", [f"# coding: latin-1\n{TEXT}", "€", "§¶†‡•", "Ã©", "\x1b[0mé"])
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["*.py\n", "# é…\n", "A=é\n", 'x\n\nf(é, encoding="cp437")'])
def test_short_texts(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_an_undeclared_code_page_keeps_the_code_around_its_comments():
    text = decode("// あいう、え\nint f();\n".encode("shift_jis"))
    assert text.split("\n")[1:] == ["int f();", ""]


def test_stray_zeros_and_an_end_mark():
    assert decode(b"x = '\0'\ny = 1\n\x1a" + bytes(500)) == "x = ' '\ny = 1\n"


@pytest.mark.parametrize(
    "raw", [bytes(64), b"\0\1\2\3", bytes(range(256)), random.Random(0).randbytes(5000)]
)
def test_binary(raw):
    assert decode(raw) is None
