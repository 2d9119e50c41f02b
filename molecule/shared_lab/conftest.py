import os
import re
import shlex
import tempfile
from pathlib import Path

import pytest

from harness import eventually
from testhosts.linux_tree import UID

WORKERS = ("linux", "mac", "server")
# It ignores the polite signal, opens a port of its own, and leaves a child in another session.
STUBBORN = """
import os, signal, socket, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(3600)", "stubborn"], start_new_session=True)
own = socket.create_server(("", 0))
open("written.txt", "w").write("kept")
print("started", sys.prefix, own.getsockname()[1])
time.sleep(3600)
"""


class Researcher:
    """Somebody who is logged in to a host, in a project's folder."""

    def __init__(self, lab, name):
        self.lab, self.host, self.last_said = lab, lab.host(name), ""
        self.folder = Path(tempfile.mkdtemp(dir=lab.files(name) / "tmp"))
        os.chown(self.folder, UID, UID)
        self.write({"stubborn.py": STUBBORN})

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def __call__(self, words, *literal):
        done = self.host.run(f"cd /tmp/{self.folder.name} && /usr/local/bin/maclab {words} {shlex.join(literal)}")
        said = f"{words} {done.stdout[-5000:]} {done.stderr[-5000:]}"
        if said != self.last_said:  # or a long wait would push all else out of a failure's report
            print(said)
        self.last_said = said
        return done

    def row(self, table, name):
        """The last one of that name."""
        return " ".join(re.findall(rf"^{name} .*", self(table).stdout, re.MULTILINE)[-1].split())

    def hold(self, name, gpus=1):
        """Start a job that never ends. Return what each of its tasks has said, by host."""
        assert self(f"run -d -n {gpus} --name {name} stubborn.py").rc == 0
        return self.wait_for_start(name, gpus)

    def wait_for_start(self, name, gpus):
        def started():
            found = dict(re.findall(r" on (\w+)\] started (.*)", self(f"logs {name}").stdout))
            return len(found) == gpus and found

        return eventually(started, pause=1)

    def wait_for_all_nodes(self):
        eventually(lambda: len(re.findall(r"^\w+ +(free|busy) ", self("nodes").stdout, re.MULTILINE)) == 3, pause=2)


@pytest.fixture
def maclab(lab):
    researcher = Researcher(lab, "mac")
    yield researcher
    for line in researcher("ps").stdout.splitlines():
        if re.match(r"\S+ +admin +(running|waiting)", line):
            researcher(f"stop {line.split()[0]}")


@pytest.fixture
def left(lab):
    return lambda: [pid for host in WORKERS for pid in lab.processes(host, "stubborn| guard ")]


@pytest.fixture
def raylet_port(lab):
    def port_on(host):
        (pid,) = lab.processes(host, r"^\S+/raylet ")
        return re.search(r"--node_manager_port=(\d+)", Path(f"/proc/{pid}/cmdline").read_text())[1]

    return port_on
