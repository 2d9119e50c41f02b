"""What matters in a build's log."""

from __future__ import annotations

import re

SHOWN_LINES, SHOWN_CHARACTERS = 15, 900
DECISIVE = re.compile(
    r"^(ERROR|Error|FATAL|Invalid|dyld|ld|Undefined symbols|\w+(Error|Exception))\b|\b(fatal|error)( +error)? *:"
    r"|^\s+(Reason|Referenced from):|(Illegal instruction|Killed|No space left|Checksum was|cannot be found)"
)


def progress_in(output: str) -> str | None:
    counts = re.findall(r"(?m)^_*\[([\d,]+) / ([\d,]+)\]", output)
    return "{} of {} actions".format(*counts[-1]) if counts else None


def decisive_lines(output: str) -> str:
    """The first errors, as thousands of warnings surround them. Failing that, the end."""
    lines = [line[:SHOWN_CHARACTERS] for line in output.splitlines() if line.strip()]
    errors = [line for line in dict.fromkeys(lines) if DECISIVE.search(line) and not re.search("(?i)warning:", line)]
    return "\n".join(errors[:SHOWN_LINES] or lines[-SHOWN_LINES:])
