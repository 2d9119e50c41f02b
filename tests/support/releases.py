"""The releases whose files, nodes and public names must keep working."""

import shutil
import subprocess

import pytest

from support.programs import PROJECT

COMMITS = {
    "0.1.0": "1ad658f63037d4f18a1e52404a297b714f004e7e",
    "0.2.0": "b214213c917caac68a00a0a9b0a0f05eee2cdd35",
    "0.3.2": "6a1479b9e93fbf734e89d31039d781948919b948",
}
STORED = PROJECT / "tests/releases"


def unpack_release(version, folder):
    """A shallow clone fails, so that CI cannot lose the test unnoticed."""
    if not (shutil.which("git") and (PROJECT / ".git").exists()):
        pytest.skip(f"release {version} comes from the git history, and this copy has none")
    # CI runs as root in a clone that another user owns.
    command = ["git", "-c", f"safe.directory={PROJECT}", "archive", COMMITS[version]]
    archive = subprocess.run(command, cwd=PROJECT, stdout=subprocess.PIPE, check=False)
    assert archive.returncode == 0, f"this clone lacks release {version}; `git fetch --unshallow` brings it"
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder
