"""Advice for TOML syntax errors, since the parser's own message seldom names the cause."""

import re

_CURLY = "“”‘’„"  # noqa: RUF001 (they are the fault)
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*""")
_BARE_VALUE = re.compile(r"([\w-]+)\s*=\s*([^\s\"'\[\]{},#=][^\"'\[\]{},#=]*)")
_CLOSED_BY_CURLY = re.compile(rf"""[=,\[]\s*("[^"]*|'[^']*)[{_CURLY}]\s*($|[,\]}}#])""")


def syntax_hint(text: str, fault: str, place: str) -> str:
    """`fault` and `place` are the two parts of tomllib's message."""
    lines = text.split("\n")
    found = re.match(r"line (\d+), column (\d+)", place)
    number, column = (int(found[1]), int(found[2]) - 1) if found else (len(lines), len(lines[-1]))
    line = lines[number - 1][: column + 1000]
    rest, bare = line[column:], _STRING_OR_COMMENT.sub(lambda match: "_" * len(match[0]), line)
    if rest.startswith("```"):
        return "Remove the lines of backticks round it."
    if fault.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "A key or a heading is given twice. Keep one, and write a side's heading as [[sides]]."
    if fault.startswith("Unescaped '\\'") or "hex value" in fault:
        return 'A backslash starts an escape. Write "/" in a path, or double the backslash.'
    if rest.startswith(tuple(_CURLY)):
        return 'Use straight quotes, like "this", not curly ones.'
    if curly := _closed_by_curly_quote(lines[:number], only_last=bool(found)):
        return f'A curly quote closes the text on line {curly}. Use straight quotes, like "this".'
    if re.match(r"(true|false)\b", rest, re.IGNORECASE):
        return "Write true or false in small letters."
    if rest.startswith(("//", ";")):
        return "Remove this mark. A comment starts with #, and nothing ends a line."
    if "Unclosed" in fault and re.match(r"[\w-]+\s*=", rest):
        return "A comma is missing before this key. Add it."
    for match in _BARE_VALUE.finditer(line, max(0, column - 200)):
        key, value = match[1], match[2].strip()[:50]
        if match.start(2) <= column < match.start(2) + len(value) and bare[match.start(2)] != "_":
            if re.fullmatch(r"[−–+-]?[0-9]+", value):
                return f"Write this number plainly, as {key} = {int(re.sub('[−–]', '-', value))}."
            return f'{value} is text, so it needs quotes. Write {key} = "{value}".'
    if not bare[column:].strip("_ ") and bare.count("{") > bare.count("}") and '"' not in bare:
        return "A table in {braces}, such as a figure, must stay on one line. Join its lines, or add its }."
    if rest.startswith("{") and fault.startswith("Unclosed array"):
        return "A comma is missing after the table before this one. Add it."
    return "Look there for a missing or extra quote, comma or bracket."


def _closed_by_curly_quote(lines: list[str], only_last: bool) -> int | None:
    """The line's number. If the error is at the end of the file, the string may have begun on any line."""
    numbers = [len(lines)] if only_last else range(1, len(lines) + 1)
    return next((number for number in numbers if _CLOSED_BY_CURLY.search(lines[number - 1])), None)
