"""A file's bytes, however an editor saved them, as text with the same lines."""

import codecs
import re
from collections.abc import Callable

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 8192
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SPELLED_BYTE = re.compile(r"\\x([89a-f][0-9a-f])")
_ASCII = b"\t\n\r" + bytes(range(0x20, 0x7F))
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def decode(
    raw: bytes, declared_encoding: Callable[[bytes], str | None] | None = None
) -> str | None:
    """The text, with LF line ends and no byte order mark, or None if the bytes are not text."""
    wide = _wide_encoding(raw)
    text = raw.decode(wide, "replace") if wide else _decode_narrow(raw, declared_encoding)
    if "\0" in text:
        if _is_binary(text):
            return None
        text = text.rstrip("\0").replace("\0", " ")
    # Ctrl-Z is the end-of-file mark that DOS tools append.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def as_utf8(
    raw: bytes, declared_encoding: Callable[[bytes], str | None] | None = None
) -> bytes | None:
    """What `decode` gives, in UTF-8. For most files that is `raw` itself, and no copy."""
    if raw.isascii() and not (b"\0" in raw or b"\r" in raw or raw.endswith(b"\x1a")):
        return raw
    text = decode(raw, declared_encoding)
    return None if text is None else text.encode("utf-8", "replace")


def printable(path: str) -> str:
    """A path as valid Unicode: a byte that is not UTF-8 is spelled `\\xNN`."""
    return path.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def spellings_of(path: str) -> list[str]:
    """The names on disk that `printable` gives this one for."""
    undone = _SPELLED_BYTE.sub(lambda match: chr(0xDC00 + int(match[1], 16)), path)
    return list(dict.fromkeys([path, undone]))


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # In UTF-16 every ASCII character holds a zero, and white space shows which half it is in.
    sample = raw[:_SAMPLE].rstrip(b"\0")
    if sample.count(0) <= max(2, len(sample) / 50):
        return None
    texts = {name: raw[:_SAMPLE].decode(name, "replace") for name in ("utf-16-le", "utf-16-be")}
    spaces = {name: sum(map(text.count, " \r\n")) for name, text in texts.items()}
    likelier = max(spaces, key=spaces.__getitem__)
    return likelier if spaces[likelier] and not _is_binary(texts[likelier]) else None


def _decode_narrow(raw: bytes, declared_encoding: Callable[[bytes], str | None] | None) -> str:
    try:
        # Other encodings are almost never valid UTF-8 by chance, while coding lines often go stale.
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        declared = declared_encoding(raw) if declared_encoding else None
    if declared and (text := _decode_as_declared(raw, declared)):
        return text
    # Byte by byte, so that UTF-8 with one pasted Latin-1 character keeps the rest.
    return raw.decode("utf-8", "surrogateescape").translate(_WINDOWS_1252)


def _decode_as_declared(raw: bytes, encoding: str) -> str | None:
    """None if the declaration cannot be true. It was read as ASCII, so ASCII must stay itself."""
    try:
        if "escape" in codecs.lookup(encoding).name or _ASCII.decode(encoding) != _ASCII.decode():
            return None
        return raw.decode(encoding)
    except (LookupError, ValueError):
        return None


def _is_binary(text: str) -> bool:
    """A stray zero in a string, or zeros as padding at the end, leave a file text."""
    sample = (text.rstrip("\0") or text)[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > max(2, len(sample) / 20)
