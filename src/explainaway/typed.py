"""Probabilities as people type them."""

import re

from explainaway.errors import InvalidInput

_NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"
_PROBABILITY = re.compile(rf"\+?({_NUMBER})\s*(?:(%)|/\s*({_NUMBER}))?", re.ASCII)


def probability(text: str) -> float:
    """
    >>> [probability(text) for text in ("0.25", "0,25", "25 %", "1/4", "2.5e-1")]
    [0.25, 0.25, 0.25, 0.25, 0.25]
    """
    typed = " ".join(text.split())
    if found := _PROBABILITY.fullmatch(typed.replace("⁄", "/")):
        top, percent, bottom = found.groups()
        divisor = 100.0 if percent else float((bottom or "1").replace(",", "."))
        if divisor and 0 <= (value := float(top.replace(",", ".")) / divisor) <= 1:
            return value
    raise InvalidInput(
        f"“{typed[:40]}” is not a probability. Type a number from 0 to 1, such as 0.3, 30% or 1/3."
    )
