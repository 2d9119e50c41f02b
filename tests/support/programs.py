"""Stand-in programs, and the real modules run as Ansible runs them."""

import json
import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
COLLECTIONS = PROJECT / "playbooks/collections"
BIN = Path(sys.executable).parent
ON_LINUX = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="it runs x86-64 Linux builds"
)


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def run_module(name, **options):
    done = subprocess.run(
        [sys.executable, "-m", f"ansible_collections.maclab.tensorflow.plugins.modules.{name}"],
        input=json.dumps({"ANSIBLE_MODULE_ARGS": options}, default=str),
        env={**os.environ, "PYTHONPATH": str(COLLECTIONS)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def run_tool(program, *arguments, cwd=PROJECT, **environment):
    """Run a program of the controller's environment, with its output in one piece."""
    return subprocess.run(
        [BIN / program, *arguments],
        cwd=cwd,
        env={**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", "NO_COLOR": "1", **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
