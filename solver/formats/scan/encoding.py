"""Bytes to text."""

from __future__ import annotations

import codecs

from ...messages import Message, ReadError

VERSION = "7.8.0"
WHEEL = f"chardet-{VERSION}-py3-none-any.whl"
"""What the page and a bare clone import the detector from."""
WHEEL_SHA256 = "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"

LIKELY = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "cp932"),
)
"""Cyrillic is left out: with it, short Western titles such as "Café" are misread."""
_NAMES = {"cp1252": "Windows-1252 (Latin-1)", "gb18030": "GBK", "cp932": "Shift-JIS"}
_CONTAINERS = {
    "application/zip": Message("zip_file"),
    "application/vnd.openxmlformats": Message("zip_file"),
    "application/vnd.oasis": Message("zip_file"),
    "application/gzip": Message("gzip_file"),
    "image/": Message("picture_as_text"),
    "application/pdf": Message("pdf_file"),
}
_OPTION = Message("option", name="encoding")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, tuple[Message, ...]]:
    """The text, and a note if its encoding was guessed. Raises `ReadError` if it is no text."""
    if encoding:
        return _decode_as(data, encoding).rstrip("\0"), ()
    import chardet

    found = chardet.detect(
        data.rstrip(b"\0\x1a"),  # Old files end in padding or Ctrl-Z.
        include_encodings=None if data.startswith(b"<?xml") else LIKELY,  # XML names its own.
        max_bytes=len(data) + 1,
        compat_names=False,
        prefer_superset=True,
    )
    encoding, mime = found["encoding"], found["mime_type"] or ""
    if not encoding:
        kinds = (refusal for kind, refusal in _CONTAINERS.items() if mime.startswith(kind))
        raise ReadError(next(kinds, Message("binary_file")))
    text = data.decode(encoding, "replace").rstrip("\0")
    if encoding.startswith("utf") or text.isascii() or mime == "text/xml":
        return text, ()
    return text, (
        Message("guessed_encoding", encoding=_NAMES.get(encoding, encoding), option=_OPTION),
    )


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name in ("punycode", "idna"):  # These take quadratic time.
            raise LookupError
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = Message("invalid_text", line=line, encoding=encoding, option=_OPTION)
    except (LookupError, ValueError):
        cause = Message("unknown_encoding", name=encoding, option=_OPTION)
    raise ReadError(cause)
