"""Bytes or a paste as a stream of text, which can be read again from its start."""

import codecs
import re
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from pathlib import Path

from logitlab.reading.limits import MAX_BYTES, MAX_LINE_CHARS
from logitlab.reading.result import Choices, Layout, ReadingError

ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "latin_1": "Western European (Latin-1)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "utf_16_le": "Unicode (UTF-16 LE, unmarked)",
    "utf_16_be": "Unicode (UTF-16 BE, unmarked)",
    "utf_32": "Unicode (UTF-32)",
}
_CANDIDATES = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # the likelier first
_MOST_GARBLED = 0.2

_BLOCK = 1 << 17
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAVE_AS_UTF8 = 'or save the file again as "CSV UTF-8".'


def without_surrogates(text: str) -> str:
    """Half an emoji, which a browser or a JSON file can hold, cannot be saved as UTF-8."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def check_size(size: int) -> None:
    """Refuse a file or a paste of more than MAX_BYTES."""
    if size > MAX_BYTES:
        raise ReadingError(
            f"This is {size / 1e6:,.1f} MB of data, and the limit is {MAX_BYTES // 10**6} MB. "
            "Keep fewer rows, or only the columns with the sentences and the labels."
        )


class Source:
    """Text in blocks, in which every line ends in a plain newline."""

    done = 0.0  # the share read so far
    encoding = ""
    ends_mid_line = False  # someone may still be typing the last line
    damaged = False  # some bytes meant nothing in the encoding

    def blocks(self) -> Iterator[str]:
        """The text from its start."""
        newlines = IncrementalNewlineDecoder(None, translate=True)
        for block in self._raw_blocks():
            # Files joined end to end have a byte order mark in the middle too.
            yield newlines.decode(block).replace("\ufeff", "")
        yield newlines.decode("", final=True)

    def lines(self) -> Iterator[list[str]]:
        """The lines from the start, some at a time and without their newlines."""
        unfinished = ""
        for block in self.blocks():
            lines = block.split("\n")
            lines[0] = unfinished + lines[0]
            if len(lines[0]) > MAX_LINE_CHARS:
                raise ReadingError(
                    f"One line is longer than the limit of {MAX_LINE_CHARS:,} characters. "
                    "Put each sentence on a line of its own."
                )
            unfinished = lines.pop()
            for start in range(0, len(lines), 1000):
                yield lines[start : start + 1000]
        if unfinished:
            yield [unfinished]

    def filled_lines(self) -> Iterator[list[tuple[int, str]]]:
        """The lines that are not blank, stripped and with their numbers, some at a time."""
        before = 0
        for lines in self.lines():
            yield [(n, text) for n, line in enumerate(lines, before + 1) if (text := line.strip())]
            before += len(lines)

    def _raw_blocks(self) -> Iterator[str]:
        raise NotImplementedError


class Paste(Source):
    """Text that is already in memory."""

    def __init__(self, text: str) -> None:
        check_size(len(text))
        self._text = without_surrogates(text)
        self.ends_mid_line = not text.endswith(("\n", "\r"))

    def _raw_blocks(self) -> Iterator[str]:
        for start in range(0, len(self._text), _BLOCK):
            self.done = start / len(self._text)
            yield self._text[start : start + _BLOCK]


class TextFile(Source):
    """A file that is decoded as it is read."""

    def __init__(self, path: Path, choices: Choices) -> None:
        self._path = path
        self.encoding = _codec_named(choices.encoding) if choices.encoding else ""

    def _raw_blocks(self) -> Iterator[str]:
        size, decoder = self._path.stat().st_size, None
        with self._path.open("rb", buffering=32 * _BLOCK) as file:
            while block := file.read(_BLOCK):
                self.done = min(1.0, file.tell() / size)
                # ASCII reads the same in every candidate, so the first other block decides.
                if not decoder and not self.encoding and not block.isascii():
                    block += file.readline(_BLOCK) if b"\0" not in block else b""
                    self.encoding = _detect(block)
                if self.encoding and not decoder:
                    decoder = codecs.getincrementaldecoder(self.encoding)("replace")
                yield self._decode(decoder, block) if decoder else block.decode("ascii")
        if decoder:
            yield self._decode(decoder, b"")
        self.encoding = self.encoding or "utf_8"

    def _decode(self, decoder: codecs.IncrementalDecoder, block: bytes) -> str:
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError:
            raise ReadingError(
                f"This file is not in {ENCODINGS[self.encoding]}. Pick another encoding, "
                + _SAVE_AS_UTF8,
                Layout(encoding=self.encoding),
            ) from None
        self.damaged = self.damaged or "\ufffd" in text
        return text


def _detect(block: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and pastes never need it

    if b"\0" in block:
        sample = block[:4096]
        sample = sample[: max(sample.rfind(b"\n\0") + 2, 0) // 4 * 4] or sample
    else:
        sample = b"\n".join([line for line in block.splitlines() if not line.isascii()][:40])
    matches = from_bytes(
        sample, cp_isolation=_CANDIDATES, threshold=100, preemptive_behaviour=False
    )
    for codec in _CANDIDATES:
        for match in matches:
            fits = codec.startswith("utf") or match.chaos <= _MOST_GARBLED
            if fits and codec in match.could_be_from_charset:
                return codec
    raise ReadingError(
        "The letters in this file are saved in an old encoding that could not be recognised. "
        f"Pick the encoding for its language, {_SAVE_AS_UTF8}",
        Layout(encoding="utf_8"),
    )


def _codec_named(name: str) -> str:
    try:
        wanted = codecs.lookup(name).name.removesuffix("-sig")
        return next(codec for codec in ENCODINGS if _is_codec(codec, wanted))
    except (LookupError, StopIteration, ValueError):
        raise ReadingError(
            f'The encoding "{name}" is not available. Pick one of {", ".join(ENCODINGS)}.',
            Layout(encoding="utf_8"),
        ) from None


def _is_codec(codec: str, name: str) -> bool:
    return codec.replace("_", "-") == name.replace("iso8859", "latin")
