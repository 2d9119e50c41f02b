"""Keep the passwords and tokens in addresses out of messages."""

from __future__ import annotations

import re

SECRET_PARTS = (
    (re.compile(r"(?<=://)[^/\s]*@"), "***@"),
    (re.compile(r"(?<=/t/)[^/\s]+(?=/)"), "***"),  # conda's tokens
    (re.compile(r"\?[^\s)'\"]*=[^\s)'\"]*"), "?***"),
)


def redact(text: str) -> str:
    for pattern, replacement in SECRET_PARTS:
        text = pattern.sub(replacement, text)
    return text
