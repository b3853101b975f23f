"""Turns a file's bytes into text, whatever its encoding and line ends."""

import codecs
import math
import re
from contextlib import suppress

_SAMPLE_BYTES = 8192
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ESCAPED_BYTE = re.compile(r"\\x([89a-f][0-9a-f])")


def decode(raw: bytes) -> str | None:
    """The text, with LF line ends and no byte order mark, or None if the bytes are not text."""
    if (text := _text_of(raw.removeprefix(codecs.BOM_UTF8))) is None:
        return None
    # Some tools pad a file with zeros, and DOS tools end it with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\0\x1a").replace("\0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def as_utf8(raw: bytes) -> bytes | None:
    """What `decode` gives, in UTF-8. For most files that is `raw` itself, and no copy."""
    if raw.isascii() and not (b"\0" in raw or b"\r" in raw or raw.endswith(b"\x1a")):
        return raw
    text = decode(raw)
    return None if text is None else text.encode("utf-8", "replace")


def printable(path: str) -> str:
    """A path as valid Unicode: a byte that is not UTF-8 is written `\\xNN`."""
    return path.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def spellings_of(path: str) -> list[str]:
    """The names on disk that `printable` gives this one for."""
    undone = _ESCAPED_BYTE.sub(lambda match: chr(0xDC00 + int(match[1], 16)), path)
    return list(dict.fromkeys([path, undone]))


def _text_of(raw: bytes) -> str | None:
    # UTF-16 is full of zeros, and is often valid UTF-8 too.
    is_wide = _looks_binary(raw)
    if not is_wide:
        with suppress(UnicodeDecodeError):
            return raw.decode()  # The library scores encodings, and could prefer another.
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(b"\n".join(raw.split(b"\n", 2)[:2])) or "cp1252"
    unmarked = ["utf_16_le", "utf_16_be"] if is_wide else [declared, "cp1252", "latin_1"]
    # With no threshold, since code often scores as noise.
    matches = from_bytes(raw, cp_isolation=["utf_16", "utf_32", *unmarked], threshold=math.inf)
    # Latin-1 fits any bytes, so it comes last.
    best = min(matches, key=lambda match: match.encoding == "latin_1", default=None)
    if best is None:
        return None
    text = str(best)
    is_noise = is_wide and not re.search("[ -~]", text)  # Its zeros stood for no ASCII after all.
    return None if is_noise or _looks_binary(text.encode()) else text


def _looks_binary(data: bytes) -> bool:
    """Whether it has zeros among many control characters. Padding at the end does not count."""
    sample = (data.rstrip(b"\0") or data)[:_SAMPLE_BYTES]
    return b"\0" in data and len(_CONTROL.findall(sample)) > max(2, len(sample) / 20)
