"""A node that already works, and what may happen to it."""

import subprocess

import pytest

from harness import PYTHON
from support.wheels import make_wheel

JOB = """
import subprocess, sys
print("started", flush=True)
sys.stdin.readline()
import importlib.util, tensorflow
print(tensorflow.__file__, importlib.util.find_spec("novelty"))
for python in (sys.executable, "python"):
    print(subprocess.check_output([python, "-c", "import sys; print(sys.prefix)"]).decode().strip())
"""


@pytest.fixture
def prefix(lab):
    assert lab.play("veteran").status == 0
    return lab.files("veteran") / "opt/maclab"


def test_a_failed_upgrade_leaves_the_old_generation_working(lab, prefix, tmp_path):
    before = (prefix / "current").readlink()
    wheel = make_wheel(tmp_path, "protobuf", "3.20.9", {"google/protobuf/__init__.py": "raise ImportError('broken')"})
    run = lab.play("veteran", tensorflow_gpu_packages=[wheel])
    assert run.status != 0
    assert (run.hosts["veteran"]["cause"], run.hosts["veteran"]["fingerprint"]) == ("import_failed", None)
    assert "ImportError: broken" in run.hosts["veteran"]["problem"]
    assert (prefix / "current").readlink() == before
    assert lab.computes("veteran")
    assert lab.play("veteran").count("veteran", "changed") == 0


def test_a_running_job_keeps_its_generation(lab, prefix, tmp_path):
    old = f"/opt/maclab/{(prefix / 'current').readlink()}"
    ssh = [
        "ssh",
        "-F",
        lab.folder / "ssh_config",
        "veteran",
        lab.host("veteran").backend.quote("%s -c %s", PYTHON, JOB),
    ]
    with subprocess.Popen(ssh, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as job:
        assert job.stdout.readline() == "started\n"
        run = lab.play("veteran", tensorflow_gpu_packages=[make_wheel(tmp_path, "novelty", "1.0", {"novelty.py": ""})])
        lines = job.communicate("go on\n")[0].splitlines()
    assert run.status == 0
    assert lab.host("veteran").run("%s -c 'import novelty'", PYTHON).succeeded
    assert lines == [f"{old}/env/lib/python3.6/site-packages/tensorflow/__init__.py None", f"{old}/env", f"{old}/env"]
    assert f"/opt/maclab/{(prefix / 'previous').readlink()}" == old


def test_an_edited_node_is_not_settled_and_is_rebuilt_from_checked_files(lab, prefix):
    fingerprint = lab.report()["veteran"]["fingerprint"]
    six = prefix / "current/env/lib/python3.6/site-packages/six.py"
    original = six.read_text()
    six.write_text(original.swapcase())
    next(prefix.glob("cache/*/six-*.whl")).write_text("damaged")
    run = lab.play("veteran")
    assert "Sending 1 file," in run.output
    assert (run.hosts["veteran"]["changed"], run.hosts["veteran"]["fingerprint"]) == (True, fingerprint)
    assert six.read_text() == original


def test_a_node_that_failed_verification_is_not_settled(lab, prefix):
    assert (
        lab.play("veteran", maclab_full_pass=True, tensorflow_gpu_verify_timeout=0).hosts["veteran"]["cause"]
        == "timeout"
    )
    assert lab.play("veteran", "--check").hosts["veteran"]["state"] == "would change"
    assert "Verify the generation" in lab.play("veteran").output


def test_ansibles_own_python_is_mended(lab, prefix):
    lost = prefix / "runtime/lib/python3.11/tempfile.py"
    lost.unlink()
    assert lab.play("veteran").hosts["veteran"]["state"] == "ready"
    assert lost.exists()
