"""However a file was saved, it gives the same text on the same lines."""

import codecs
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
    assert decode(text.encode(encoding), lambda raw: encoding) == text


@pytest.mark.parametrize("actual", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "declared", ["ascii", "utf-8", "utf-16", "cp037", "rot13", "hex", "unicode_escape", "nonsense"]
)
def test_a_false_coding_line(declared, actual):
    assert decode(TEXT.encode(actual), lambda raw: declared) == TEXT


def test_a_stale_latin_1_coding_line():
    assert decode(TEXT.encode(), lambda raw: "latin-1") == TEXT


def test_one_stray_byte_leaves_the_rest_utf_8():
    assert decode(codecs.BOM_UTF8 + "名 = 1  # ".encode() + b"\xe9\x85\n") == "名 = 1  # é…\n"


def test_stray_zeros_and_an_end_mark():
    assert decode(b"x = '\0'\ny = 1\n\x1a" + bytes(500)) == "x = ' '\ny = 1\n"


@pytest.mark.parametrize(
    "raw", [bytes(64), b"\0\1\2\3", bytes(range(256)), random.Random(0).randbytes(5000)]
)
def test_binary(raw):
    assert decode(raw) is None
