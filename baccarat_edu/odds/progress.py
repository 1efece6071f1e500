"""Showing how far a long count or run has got."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm  # as text: a closed widget would reopen as "model not found"

DELAY_SECONDS = 3


def progress_bar(total: int, things: str, each: Iterable[Any] | None = None) -> "tqdm[Any]":
    words = f"{{l_bar}}{{bar}}| {{n:,}} of {{total:,}} {things}, {{remaining}} left"
    # The finished bar stays: erasing it would leave an empty red strip in JupyterLab.
    return tqdm(each, total=total, bar_format=words, delay=DELAY_SECONDS)
