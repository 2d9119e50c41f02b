"""Bring a Mac to have Homebrew and the operator's packages."""

from __future__ import annotations

import json
import os
import pwd
from pathlib import Path
from urllib.parse import urlsplit

from ..documents import Json
from ..errors import MaclabError
from ..job import Job, change
from ..node.accounts import as_account, ordinary_account
from ..node.command_line_tools import has_developer_tools, install_from_apple
from ..node.system import describe_system
from ..prefix.ownership import note_new_folders, owned, record_owned
from .installation import (
    FOLDERS,
    OLDEST_MACOS,
    PATHS_ENTRY,
    PREFIXES,
    install_homebrew,
    is_dropped,
    owner_of,
    repository_of,
)
from .packages import QUERIES, Brew, read_names

NO_ROOT = "That needs root, and root runs nothing from a user's prefix. Unset maclab_prefix."


def provide_homebrew(job: Job, options: Json) -> Json:
    environment = {name: str(value) for name, value in json.loads(options["environment"] or "{}").items()}
    options = {**options, "environment": environment}
    if urlsplit(options["repository"]).password:
        raise MaclabError("homebrew_repository has a password, and every user of the Mac could read it. Remove it.")
    wanted = {kind: read_names(kind, options[kind]) for kind in QUERIES}
    if options["platform"] not in PREFIXES:
        return _without_homebrew("Homebrew's packages are installed only on Macs.")
    prefix, macos = PREFIXES[options["platform"]], describe_system()["os_version"]
    if not is_dropped(macos):
        return _provide(job, prefix, macos, wanted, options)
    dropped = f"Homebrew needs macOS {OLDEST_MACOS[0]} or later, and this Mac has {macos} and no working one."
    try:
        return _provide(job, prefix, macos, wanted, options) if owner_of(prefix) else _without_homebrew(dropped)
    except MaclabError as error:
        return _without_homebrew(f"{dropped} {error}")


def _provide(job: Job, prefix: Path, macos: str, wanted: dict[str, list[str]], options: Json) -> Json:
    found = owner_of(prefix)
    if found == "root":
        raise MaclabError(f"{prefix}/bin/brew belongs to root, which Homebrew refuses. Give it to an administrator.")
    owner, needs_tools = ordinary_account(found or options["owner"], "homebrew_owner"), not has_developer_tools()
    news = ["Command Line Tools"] * needs_tools + ["Homebrew"] * (not found)
    brew = Brew(prefix, owner, options["environment"])
    if found and needs_tools and is_dropped(macos):
        as_account(owner, lambda: brew.provide({"formulae": ["git"]}, check_mode=True))  # no tools for a dead one
    if news and not job.check_mode:
        _lay_foundation(job, owner, macos, options, needs_tools=needs_tools, needs_homebrew=not found)
    elif os.geteuid() not in (0, owner.pw_uid) and not job.check_mode:
        raise MaclabError(f"Homebrew belongs to {owner.pw_name}, so it must run as that account.", NO_ROOT)
    outcome: Json = {"added": wanted, "problems": []}
    # Without the tools, brew would open Apple's dialog.
    if not (news and job.check_mode):
        outcome = as_account(owner, lambda: brew.provide(wanted, check_mode=job.check_mode))
    return {**_conclude(job, prefix, news, outcome), "available": True, "path": str(prefix), "owner": owner.pw_name}


def _lay_foundation(
    job: Job, owner: pwd.struct_passwd, macos: str, options: Json, *, needs_tools: bool, needs_homebrew: bool
) -> None:
    if os.geteuid() != 0:
        raise MaclabError(f"This Mac lacks {'Homebrew' if needs_homebrew else 'the Command Line Tools'}.", NO_ROOT)
    if needs_tools:
        install_from_apple(job.prefix, macos)
    if needs_homebrew:
        prefix = PREFIXES[options["platform"]]
        note_new_folders(job.prefix, repository_of(prefix), PATHS_ENTRY.parent, *(prefix / name for name in FOLDERS))
        ours = {"prefix": str(prefix), "created": install_homebrew(prefix, owner, options)}
        record_owned(job.prefix, "homebrew", {**owned(job.prefix, "homebrew"), **ours})


def _conclude(job: Job, prefix: Path, news: list[str], outcome: Json) -> Json:
    added = {kind: names for kind, names in outcome["added"].items() if names}
    if added and not job.check_mode:
        record = owned(job.prefix, "homebrew")
        ours = {kind: sorted({*record.get(kind, []), *names}) for kind, names in added.items()}
        record_owned(job.prefix, "homebrew", {**record, **ours, "prefix": str(prefix)})
    result = change("", "\n".join([*news, *(f"{kind}: {', '.join(names)}" for kind, names in added.items())]))
    return {**result, "failed": True, "msg": "\n".join(outcome["problems"])} if outcome["problems"] else result


def _without_homebrew(reason: str) -> Json:
    return {"changed": False, "available": False, "reason": reason, "warning": f"{reason} It gets no such packages."}
