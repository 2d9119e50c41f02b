"""Keep the passwords and tokens in addresses out of messages."""

from __future__ import annotations

import re

from ..module_utils.errors import MaclabError

SECRET_PARTS = (
    (re.compile(r"(?<=://)\S*@"), "***@"),
    (re.compile(r"(?<=/t/)[^/\s]+(?=/)"), "***"),  # conda's tokens
    (re.compile(r"\?[^\s)'\"]*=[^\s)'\"]*"), "?***"),
)


def check_address(address: str) -> None:
    """Libraries would take the start of such a password for a port, and print it."""
    if re.match(r"\w+://[^/@]*:[^@]*[/?#\s][^@]*@", address):
        raise MaclabError("The password in an address has /, ?, # or a space in it. Percent-encode it: / is %2F.")


def redact(text: str) -> str:
    for pattern, replacement in SECRET_PARTS:
        text = pattern.sub(replacement, text)
    return text
