"""Winners as people write them."""

import re
import unicodedata
from functools import lru_cache

_SPELLINGS = {
    "banker": "b banker bank banco banque 庄 莊 庄家 莊家",
    "player": "p player punto joueur 闲 閒 閑 闲家 閒家 閑家",
    "tie": "t tie tied draw egalite égalité 和 和局",
}
_WINNERS = {word: winner for winner, words in _SPELLINGS.items() for word in words.split()}
_WINS = re.compile(r"[\s_-]*(?:wins?|won|赢|贏|胜|勝)(?![a-z])")
_WORD = re.compile(r"[^\s,;|/.\-–]+")


def normalize_text(text: str) -> str:
    """Text in lower case and ordinary width, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=2**13)
def winner_named(text: str) -> str | None:
    """The one winner that `text` names, if it does.

    >>> winner_named("Banco"), winner_named("player wins"), winner_named("和"), winner_named("1")
    ('banker', 'player', 'tie', None)
    """
    return _WINNERS.get(_WINS.sub("", normalize_text(text)).strip(".! "))


def winners_in(line: str) -> tuple[list[str], list[str]]:
    """The winners in a line of text, and the words that are not winners.

    >>> winners_in("BP t, banker win x")
    (['banker', 'player', 'tie', 'banker'], ['x'])
    """
    found: list[str] = []
    strays = []
    for word in _WORD.findall(re.sub("[家局]", "", _WINS.sub(" ", normalize_text(line)))):
        if word in _WINNERS:
            found.append(_WINNERS[word])
        elif set(word) <= _WINNERS.keys():
            found += map(_WINNERS.__getitem__, word)
        else:
            strays.append(word)
    return found, strays
