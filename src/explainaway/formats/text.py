"""What the readers of text formats share: decoding, parsing and numbers."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from bs4.dammit import UnicodeDammit
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from explainaway.arrays import Floats
from explainaway.errors import BadFile


def decode(data: bytes) -> str:
    # A byte-order mark, else UTF-8, else Windows-1252. Statistical detectors misread short names.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return re.sub(r"\r\n?", "\n", text)


def parse(parser: Lark, text: str, meanings: Mapping[str, str]) -> Any:
    """Parse, or say on which line what was expected. `meanings` puts terminals into words."""
    try:
        return parser.parse(text)
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        found = (
            "the end of the file" if ended else repr(text[error.pos_in_stream :][:20].split()[0])
        )
        line, expected = error.line, error.accepts or error.expected
    except UnexpectedCharacters as error:
        found, line, expected = repr(error.char), error.line, error.allowed
    words = {
        meanings.get(name) or repr(parser.get_terminal(name).pattern.value)
        for name in expected
        if name != "$END"
    }
    raise BadFile(f"Line {max(1, line)}: expected {' or '.join(sorted(words))}, but found {found}.")


def numbers(token: Token) -> Floats:
    """A run of numbers, apart by spaces or commas. One token for them keeps tables quick."""
    try:
        return np.array(token.replace(",", " ").split(), dtype=float)
    except ValueError as error:
        word = str(error).rpartition(": ")[2]
        raise BadFile(f"Line {token.line}: {word} is not a number.") from None
