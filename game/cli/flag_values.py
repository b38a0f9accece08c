"""Converters for flags' values. They raise BadInput, with the flag as the source of the fault."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from game.content.files.errors import bad_input, quoted
from game.content.names import match_name


@contextmanager
def as_flag_error(flag: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise bad_input(flag, "", str(error)) from None


def number_type(flag: str, minimum: int, maximum: int | None = None) -> Callable[[str], int]:
    def convert(text: str) -> int:
        given = int(text) if text.strip().isdecimal() and len(text) < 20 else minimum - 1
        if given < minimum or (maximum and given > maximum):
            wanted = f"from {minimum} to {maximum}" if maximum else f"of {minimum} or more"
            raise bad_input(flag, "", f"{quoted(text)} will not do. Give a whole number {wanted}.")
        return given

    return convert


def seed_type(text: str) -> int:
    if not re.fullmatch(r"\s*[+-]?\d{1,100}\s*", text):
        raise bad_input("--seed", "", f"{quoted(text)} will not do. Give a whole number.")
    return int(text)


def name_type(flag: str, kind: str, known: Iterable[str]) -> Callable[[str], str]:
    def convert(text: str) -> str:
        with as_flag_error(flag):
            return match_name(kind, text, known)

    return convert
