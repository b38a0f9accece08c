"""Small helpers for building English sentences."""

from collections.abc import Iterable

from game.content.notation import signed


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def some_listed(names: Iterable[str], most: int = 3) -> str:
    """Such as "Ann, Bo and 4 more", where there are over `most`."""
    names = list(names)
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def counted(number: float, noun: str) -> str:
    return f"{number:,g} {noun}{'' if number == 1 else 's'}"


def inches(rate: int) -> str:
    return f"{rate} inch{'' if rate == 1 else 'es'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in tuple('aeiou') else 'a'} {noun}"


def sentences_if(*sentences: tuple[object, str]) -> list[str]:
    return [sentence for holds, sentence in sentences if holds]


def term(number: int, reason: str = "") -> str:
    """One part of a sum, such as " + 2 charging". It is empty for 0."""
    return f" {signed(number)[0]} {abs(number)} {reason}".rstrip() if number else ""


def terms(parts: Iterable[tuple[str, int]]) -> str:
    return "".join(term(number, reason) for reason, number in parts)
