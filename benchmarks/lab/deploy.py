"""The same job as a pyinfra deploy. It needs no Python of its own on a node."""

import io
import json
import os

from pyinfra import config, host, inventory
from pyinfra.facts.files import Directory
from pyinfra.operations import files, pip, server

config.SUDO = True
job = json.loads(os.environ["BENCHMARK_JOB"])

if not host.get_fact(Directory, "/opt/pyinfra/env"):
    unpack = f"curl -fsS {job['mirror']}/python.tar.gz | tar -xzC /opt/pyinfra"
    server.shell(["mkdir -p /opt/pyinfra", unpack, "/opt/pyinfra/bin/python3 -m venv /opt/pyinfra/env"])
packages = pip.packages(job["requirements"], pip="/opt/pyinfra/env/bin/pip", extra_install_args=job["pip_options"])
files.line("/etc/profile", "PATH=/opt/pyinfra/env/bin:$PATH", escape_regex_characters=True, ensure_newline=True)
task = {"type": "worker", "index": [other.name for other in inventory].index(host.name)}
files.put(io.StringIO(json.dumps({"cluster": {"worker": job["workers"]}, "task": task})), "/opt/pyinfra/tf_config.json")
server.shell('/opt/pyinfra/env/bin/python -c "import tensorflow"', _sudo=False, _if=packages.did_change)
