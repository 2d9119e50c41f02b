"""Take away all that the roles added to a node, but Ansible's Python, which this runs on, and the receipts."""

from __future__ import annotations

import os
import re
import tempfile
from pathlib import Path

from ..cluster.layout import ClusterLayout
from ..cluster.provide import Member
from ..documents import Json
from ..environment.cuda_links import remove_links
from ..environment.shell import remove_shell
from ..environment.user_tools import remove_user_tools
from ..errors import MaclabError
from ..files import remove, remove_if_empty
from ..job import Job, change
from ..node.processes import processes
from ..prefix.layout import Prefix
from ..prefix.ownership import owned
from .homebrew import remove_homebrew
from .outcome import Outcome
from .vendors import remove_nvidia, remove_pythons

# The names that we give things, by folder. A prefix may be a folder in which its owner keeps other things too.
OUR_NAMES = {
    "generations": r"\d+",
    "cache": r"[0-9a-f]{64}",
    "cudnn": r"[\d.]+-[0-9a-f]{8}",
    "manifests": r"CUDA-[\d.]+\.json",
    "toolchains": r"(python|tools|bazel)-[0-9a-f]{12}",
    "logs": r"(chief|worker|ps|evaluator)-\d+\.log(\.\d)?",
    ".": r"current|previous|\.runtime\.\w{8}|\.maclab-\w+|\.(current|previous|environment\.sh|receipt\S*)\.\d+",
}


def uninstall(job: Job, *, as_root: bool) -> Json:
    prefix, outcome = job.prefix, Outcome(job.check_mode)
    _refuse_if_in_use(prefix)
    cluster = owned(prefix, "cluster")
    if cluster and Member(job, None, as_root=as_root).provide()["changed"]:
        outcome.removed.append("the cluster's files, services and firewall rules")
    parts = {"the users' tools": remove_user_tools, "the shell's set-up": remove_shell, "CUDA's links": remove_links}
    outcome.removed += [name for name, remove_part in parts.items() if remove_part(job)["changed"]]
    remove_nvidia(prefix, outcome)
    remove_pythons(prefix, outcome)
    remove_homebrew(prefix, outcome)
    outcome.removed.append(f"our files in {prefix.path}")
    if not job.check_mode:
        _empty_the_prefix(prefix, outcome)
    return {**change("\n".join(outcome.removed), ""), "removed": outcome.removed, "left": outcome.left}


def _refuse_if_in_use(prefix: Prefix) -> None:
    folders, ours = (prefix.path / "generations", prefix.path / "toolchains"), f"{ClusterLayout(prefix).folder}/"
    users = [
        f"  {pid}: {process.command[:100]}"
        for pid, process in sorted(processes().items())
        if any(map(process.uses, folders)) and ours not in process.command
    ]
    if users:
        raise MaclabError("Its TensorFlow is in use, and nothing was removed. End these first:", *users[:10])


def _empty_the_prefix(prefix: Prefix, outcome: Outcome) -> None:
    names = {prefix.path / folder: pattern for folder, pattern in OUR_NAMES.items()}
    for workspace in owned(prefix, "builds").get("workspaces", []):
        remove(Path(workspace))
    for folder, pattern in names.items():
        for path in [path for path in folder.glob("*") if re.fullmatch(pattern, path.name)]:
            remove(path)
    # What Ansible left when a module of ours was killed. This one runs from such a folder.
    for payload in Path(tempfile.gettempdir()).glob("ansible_maclab.tensorflow.*_payload_*"):
        if "node_uninstall" not in payload.name and payload.lstat().st_uid == os.geteuid():
            remove(payload)
    displaced = prefix.path / "displaced"
    emptied = [*displaced.glob("**/"), *(prefix.path / name for name in (*OUR_NAMES, "builds", "mounts", "jobs"))]
    remove_if_empty([*emptied, *map(Path, owned(prefix, "folders").get("new", []))])
    if displaced.exists():
        outcome.left.append(f"{displaced}, with files from before us whose place has been taken")
