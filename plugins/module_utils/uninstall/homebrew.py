"""Our Homebrew packages; then Homebrew and the Command Line Tools, if we brought them and nobody else needs them."""

from __future__ import annotations

import os
from pathlib import Path

from ..documents import Json
from ..files import remove, remove_if_empty
from ..homebrew.installation import PATHS_ENTRY, PREFIXES, owner_of, repository_of
from ..homebrew.packages import QUERIES, Brew
from ..node.accounts import as_account, ordinary_account
from ..node.apple_tools import ENVIRONMENT, QUERY_SECONDS
from ..prefix.layout import Prefix
from ..prefix.ownership import owned
from ..process import output_of
from .outcome import Outcome


def remove_homebrew(prefix: Prefix, outcome: Outcome) -> None:
    record = owned(prefix, "homebrew")
    home = Path(record["prefix"]) if record else None
    is_gone = home and owner_of(home) and _remove_ours(home, record, outcome)
    tools = list(map(Path, owned(prefix, "added").get("command_line_tools", [])))
    if tools and any(owner_of(other) for other in PREFIXES.values() if not (is_gone and other == home)):
        outcome.left.append("the Command Line Tools, which Homebrew needs")
    else:
        outcome.remove("the Command Line Tools", tools)


def _remove_ours(home: Path, record: Json, outcome: Outcome) -> bool:
    """Return whether Homebrew itself goes."""
    owner = ordinary_account(str(owner_of(home)), "homebrew_owner")
    is_ours = str(repository_of(home)) in record.get("created", [])
    brew, ours = Brew(home, owner, {}), {kind: record.get(kind, []) for kind in QUERIES}
    found = as_account(owner, lambda: brew.remove(ours, with_dependencies=is_ours, check_mode=outcome.check_mode))
    outcome.removed += [f"Homebrew's {', '.join(found['removed'])}"] * bool(found["removed"])
    outcome.left += [f"Homebrew's {name}, which brew would not remove" for name in found["kept"]]
    if not is_ours:
        return False
    if found["others"] and outcome.check_mode:
        others = ", ".join(found["others"][:5])
        outcome.removed.append(f"Homebrew, if the rest ({others}) are only what our packages depend on")
        return True
    if found["others"]:
        outcome.left.append(f"Homebrew, which still has {', '.join(found['others'][:5])}")
        return False
    outcome.removed.append("Homebrew")
    if not outcome.check_mode:
        as_account(owner, lambda: _empty(home))
        created = list(map(Path, record["created"]))
        if PATHS_ENTRY in created:
            remove(PATHS_ENTRY)
        remove_if_empty(created)
    return True


def _empty(home: Path) -> None:
    """What people keep in etc and var, such as a database, stays."""
    repository = repository_of(home)
    tracked = output_of(["git", "ls-tree", "-z", "--name-only", "HEAD"], QUERY_SECONDS, cwd=repository, env=ENVIRONMENT)
    checked_out = [repository / name for name in (*tracked.split("\0"), ".git") if name and name != "bin"]
    links = [
        Path(parent, name)
        for folder in ("etc", "share")
        for parent, _, names in os.walk(home / folder)
        for name in names
    ]
    completions = [path for path in links if any(path.resolve().is_relative_to(ours) for ours in checked_out)]
    for path in (home / "bin/brew", repository / "bin/brew", home / "var/homebrew", *completions, *checked_out):
        remove(path)
    remove_if_empty([Path(parent) for parent, _, _ in os.walk(repository)][1:])
