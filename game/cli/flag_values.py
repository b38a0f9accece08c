"""What a flag's value may be. A fault is told as one in a file is, with the flag for its source."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from game.content.files.errors import bad_input, quoted
from game.content.names import choose


@contextmanager
def blaming(flag: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise bad_input(flag, "", str(error)) from None


def number(flag: str, least: int, most: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        given = int(text) if text.strip().isdecimal() and len(text) < 20 else least - 1
        if given < least or (most and given > most):
            wanted = f"from {least} to {most}" if most else f"of {least} or more"
            raise bad_input(flag, "", f"{quoted(text)} will not do. Give a whole number {wanted}.")
        return given

    return read


def seed(text: str) -> int:
    if not re.fullmatch(r"\s*[+-]?\d{1,100}\s*", text):
        raise bad_input("--seed", "", f"{quoted(text)} will not do. Give a whole number.")
    return int(text)


def name(flag: str, kind: str, known: Iterable[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        with blaming(flag):
            return choose(kind, text, known)

    return read
