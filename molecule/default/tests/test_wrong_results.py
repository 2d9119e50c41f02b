"""Real TensorFlow, with a package that breaks it in the ways reported for Metal."""

from pathlib import Path

from harness import PYTHON
from support.wheels import make_wheel

OPTIONS = "import tensorflow as tf; print(tf.config.optimizer.get_experimental_options()['use_plugin_optimizers'])"


def test_a_fault_is_cured_or_fails_the_node_until_it_is_accepted(lab, tmp_path):
    files = {
        "metal_faults.py": Path(__file__).with_name("metal_faults.py").read_text(),
        "metal_faults.pth": "import metal_faults\n",
    }
    packages = [make_wheel(tmp_path, "metal_faults", "1.0", files)]
    current = lab.files("plain") / "opt/maclab/current"

    failed = lab.play("plain", tensorflow_gpu_packages=packages)
    assert failed.status != 0
    assert (failed.hosts["plain"]["state"], failed.hosts["plain"]["cause"]) == ("failed", "wrong_result")
    assert "set tensorflow_gpu_accepted_faults: [sort]" in failed.hosts["plain"]["problem"]
    assert current.readlink().name == "1"
    assert "Sending 1 file, 0.0 MB" in failed.output, "only the added package should have been sent"

    accepted = {"tensorflow_gpu_packages": packages, "tensorflow_gpu_accepted_faults": ["sort"]}
    run = lab.play("plain", **accepted)
    assert run.row("plain").endswith("ready, CPU only, fused_relu cured, sort accepted")
    assert current.readlink().name == "2"
    assert lab.host("plain").check_output("%s -c %s", PYTHON, OPTIONS) == "False"

    again = lab.play("plain", **accepted)
    assert again.count("plain", "changed") == 0
    assert again.row("plain") == run.row("plain")
