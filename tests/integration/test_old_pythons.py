"""The routes of the CUDA-era Macs, run for real with Linux builds: pip, fixed lists, virtualenv and conda."""

import json
import subprocess
import sys

import pytest
import yaml

from harness import CACHE, PRODUCT
from support.programs import ON_LINUX, run_tool

pytestmark = ON_LINUX
HOSTS = {
    "py27": {
        "tensorflow_gpu_version": "1.1.0",
        "tensorflow_gpu_python_version": 2.7,
        "tensorflow_gpu_environment": "virtualenv",
    },
    "py35": {
        "tensorflow_gpu_version": "0.12.1",
        "tensorflow_gpu_python_version": 3.5,
        "tensorflow_gpu_environment": "conda",
    },
}
# In its own process, as rattler can crash a Python that shuts down in order.
INSTALL_CONDA = """
import asyncio, os, sys, rattler
async def main():
    records = await rattler.solve(["conda-forge"], ["conda"], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, sys.argv[1], cache_dir=sys.argv[2], show_progress=False)
    os._exit(0)
asyncio.run(main())
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shared = {
        "ansible_connection": "local",
        "maclab_prefix": f"{folder}/{{{{ inventory_hostname }}}}",
        "maclab_cache_dir": str(CACHE),
        "maclab_report_dir": str(folder),
        "tensorflow_gpu_backend": "cpu",
        "dyld_env_shell": False,
    }
    (folder / "hosts.yml").write_text(yaml.safe_dump({"all": {"hosts": HOSTS, "vars": shared}}))
    for _ in range(2):
        done = run_tool("ansible-playbook", "playbooks/gpu_mac.yml", "-i", folder / "hosts.yml")
        assert done.returncode == 0, done.stdout
    return folder


def in_bash(script, *arguments, home):
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(home)}
    return subprocess.check_output(["bash", "-ec", script, "bash", *arguments], env=environment, text=True).splitlines()


def test_both_are_verified_and_the_second_run_changed_nothing(lab):
    rows = json.loads((lab / "gpu_mac.json").read_text())["hosts"]
    assert [(row["state"], row["changed"], row["versions"]["python"][:3]) for row in rows] == [
        ("ready", False, "2.7"),
        ("ready", False, "3.5"),
    ]


@pytest.mark.parametrize(("name", "series"), [("py27", "2.7"), ("py35", "3.5")])
def test_the_fixed_list_is_whole_and_a_users_packages_are_ignored(lab, tmp_path, name, series):
    site = tmp_path / f".local/lib/python{series}/site-packages"
    site.mkdir(parents=True)
    (site / "numpy.py").write_text("raise ImportError('a stray package')")
    script = '"$1" -m pip check; "$1" -c "$2"'
    found = in_bash(script, lab / name / "current/bin/python", PRODUCT, home=tmp_path)
    assert found == ["No broken requirements found.", "[[22.0, 28.0], [49.0, 64.0]]"]


def test_the_virtualenv_activates(lab, tmp_path):
    script = '. "$1/current/bin/activate"; python -c "import sys, tensorflow; print(sys.prefix)"'
    assert in_bash(script, lab / "py27", home=tmp_path) == [f"{lab}/py27/generations/1/env"]


def test_real_conda_activates_the_conda_environment(lab, tmp_path):
    subprocess.run([sys.executable, "-c", INSTALL_CONDA, tmp_path / "conda", CACHE / "rattler"], check=True)
    script = """
        . "$1/etc/profile.d/conda.sh"
        conda activate "$2/current/env"
        python -c "import sys, tensorflow; print(sys.prefix)"
        conda deactivate
        echo "$PATH"
    """
    prefix, path = in_bash(script, tmp_path / "conda", lab / "py35", home=tmp_path)
    assert prefix == f"{lab}/py35/generations/1/env"
    assert str(lab) not in path
