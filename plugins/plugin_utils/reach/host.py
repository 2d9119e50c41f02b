"""What the first contact with a node shows."""

from __future__ import annotations

import posixpath
import re
import unicodedata

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError, name_is_taken
from ...module_utils.prefix.layout import USUAL_ON_WINDOWS, USUAL_PREFIX
from ...module_utils.records.host import Host
from ..plan.platforms import PLATFORMS, platform_of
from .names import first_receipt, taken_names

# The prefix ends up in PATH, in scripts' first lines and in Python's own configuration.
PREFIX_FORM = re.compile(r"~|~?/[\w./+@ -]*")


def clean_prefix(prefix: str) -> str:
    cleaned = posixpath.normpath(prefix.strip())
    # A Mac's file names hold an accent as a character of its own, after its letter.
    letters = "".join(character for character in cleaned if not unicodedata.category(character).startswith("M"))
    if not PREFIX_FORM.fullmatch(letters) or not cleaned.strip("/"):
        raise MaclabError(
            f"maclab_prefix is {prefix!r}.",
            "It must be a folder's path that starts with / or ~/, made of letters, digits, spaces and . _ + @ -",
        )
    return cleaned


def windows_prefix(prefix: str) -> str:
    """With /, as the controller's paths have. Whoever may write to a folder above it could swap it for another."""
    if prefix.strip().rstrip("/") == USUAL_PREFIX:
        return USUAL_ON_WINDOWS
    found = re.fullmatch(r"([A-Za-z]):[/\\]+(\w([\w.+@ -]*\w)?)[/\\]*", prefix.strip(), re.ASCII)
    if not found:
        raise MaclabError(
            f"maclab_prefix is {prefix!r}, and this host runs Windows.",
            "There it must be a folder at a drive's root, such as D:/lab, made of A to Z, digits, spaces and . _ + @ -",
        )
    return f"{found[1].upper()}:/{found[2]}"


def _windows_host(probed: Json, platform: str) -> Host:
    prefix = probed["prefix"]
    if "is_no_administrator" in probed:
        raise MaclabError(f"{probed['user']} is no administrator. On Windows, set ansible_user to one.")
    if "is_anothers" in probed:
        raise name_is_taken([prefix])
    return Host(
        platform,
        platform,
        prefix,
        as_root=True,
        user=probed.get("user"),
        reached_at=probed.get("reached_at"),
        is_enrolled="is_enrolled" in probed,
        first_receipt="" if "is_enrolled" in probed else first_receipt(probed),
    )


def describe_host(probed: Json, build_platform: str | None) -> Host:
    platform = platform_of(probed["system"], probed["machine"])
    if probed["system"] == "Windows":
        return _windows_host(probed, platform)
    prefix, is_root, escalate = clean_prefix(probed["prefix"]), probed["uid"] == "0", "writable" not in probed
    if "user_folder" in probed and (escalate or (is_root and "user_owned" in probed)):
        raise MaclabError(
            f"Root would install to {prefix}, but an ordinary user controls {probed['user_folder']}.",
            "Nothing that root runs may be open to a user.",
            "Log in as that folder's owner, or set maclab_prefix to a folder that only root can write.",
        )
    return Host(
        platform,
        build_platform or platform,
        prefix,
        as_root=escalate or is_root,
        escalate=escalate,
        can_link_cuda=(escalate or is_root) and platform in PLATFORMS and PLATFORMS[platform].has_global_cuda,
        user=probed.get("user"),
        reached_at=probed.get("reached_at"),
        is_enrolled="is_enrolled" in probed,
        taken=[f"{prefix}/{name}" for name in taken_names(probed)],
        first_receipt="" if "is_enrolled" in probed else first_receipt(probed),
    )
