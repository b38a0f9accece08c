"""Random damage to a file's bytes."""

import re

_VALUE = re.compile(rb'"[^"\n]*"|-?\b\d+(?:\.\d+)?\b|\[[^][\n]*\]|\{[^{}\n]*\}|true|false')
_NUMBERS = b"0 -1 1 2 7 99 301 1001 65536 4294967296 1e9 1e308 -1e308 1e-9 0.5 nan NaN inf -0".split()
_OTHERS = [
    *b'"" " " "0" "-1" "1e99" "nan" "0d0" "1d0" "99d99" "." "../x" "{0}" "%s" "[bold]" null true'.split(),
    *b"[] [[]] [0] [-1,-1] [999,999] [1,2,3] {} [{}] 1979-05-27".split(),
    *(b'"\\u001b[2J"', b'"\\u0000"', b'"\\ud800"', '"Ёж é 龍"'.encode()),
    *(b'"' + b"x" * 5000 + b'"', b"9" * 5000, b"[" * 3000),
]


def mangled(data, chance):
    """Mostly a value is changed, so that the file still parses and the fault lies deeper."""
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        roll, at, lines = chance.random(), chance.randrange(len(data) + 1), data.split(b"\n")
        if roll < 0.75 and (values := list(_VALUE.finditer(data))):
            old = chance.choice(values)
            alike = [each[0] for each in values if each[0][:1].isdigit() == old[0][:1].isdigit()]
            numbers = [b'"%s"' % n for n in _NUMBERS] if old[0].strip(b'"').isdigit() else _NUMBERS
            numbers = numbers if old[0][:1] == b'"' else _NUMBERS
            data = (
                data[: old.start()]
                + chance.choice(chance.choice((alike, numbers, _OTHERS)))
                + data[old.end() :]
            )
        elif roll < 0.85:
            line = lines.pop(chance.randrange(len(lines)))
            for _ in range(chance.randrange(3)):
                lines.insert(chance.randrange(len(lines) + 1), line)
            data = b"\n".join(lines)
        elif roll < 0.97:
            data = data[:at] + chance.randbytes(chance.randrange(4)) + data[at + chance.randrange(4) :]
        else:
            data = data[:at]
    return data
