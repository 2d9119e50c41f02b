import re

from harness import PYTHON


def test_a_bare_mac_ends_ready_with_its_gpu_not_verified(lab):
    run = lab.play("sequoia")
    assert run.count("sequoia", "changed") == 0
    row = run.hosts["sequoia"]
    assert (row["model"], row["gpu"], row["backend"]) == ("Mac14,3", "Apple M2", "metal")
    assert run.row("sequoia").endswith("ready, GPU not verified")
    assert lab.computes("sequoia")
    prefix = lab.host("sequoia").run("ls -ld /opt/maclab").stdout.split()
    assert (prefix[0], prefix[2], prefix[3]) == ("drwxr-xr-x", "root", "wheel")


def test_everything_is_roots_and_readable(lab):
    found = {path: path.lstat() for path in (lab.files("sequoia") / "opt/maclab").rglob("*")}
    assert {status.st_uid for status in found.values()} == {0}
    assert [path for path, status in found.items() if status.st_mode & 0o026 != 0o004 and not path.is_symlink()] == []


def test_nothing_lies_outside_the_prefix(lab):
    ours = ("opt/maclab", "private/etc/profile", "private/etc/zprofile", "Users/admin/.keras")
    ours += ("Users/admin/.sudo_as_admin_successful", ".stand-in")
    assert [path for path in lab.changed_since_bare("sequoia") if not path.startswith(ours)] == []


def test_python_knows_where_it_was_moved_to(lab):
    ask = "import ssl; print(len(ssl.create_default_context().get_ca_certs()) > 50)"
    assert lab.host("sequoia").check_output("%s -c %s", PYTHON, ask) == "True"


def test_importing_tensorflow_and_keras_compiles_nothing_as_the_controller_has(lab):
    log = lab.host("sequoia").run("%s -v -c %s", PYTHON, "import tensorflow, keras").stderr
    loaded = re.findall(r"code object from '?(.*/site-packages/.*?)'?$", log, re.MULTILINE)
    assert len(loaded) > 2000
    assert [path for path in loaded if not path.endswith(".pyc")] == []
    (cache,) = lab.files("sequoia").glob(
        "opt/maclab/generations/1/env/lib/*/site-packages/keras/__pycache__/__init__.*"
    )
    assert b"/site-packages/" not in cache.read_bytes(), "only a node knows the whole path"


def test_an_impossible_stack_is_refused_with_every_reason_and_leaves_no_trace(lab):
    run = lab.play("bigsur", tensorflow_gpu_version="2.20.0", tensorflow_gpu_python_version="3.13")
    assert run.status != 0
    assert run.row("bigsur").endswith("refused")
    for reason in ("2.20 or later", "Python 3.13 is untested", "macOS 11.7.10 is too old", "Nothing was installed"):
        assert reason in run.hosts["bigsur"]["problem"]
    assert lab.changed_since_bare("bigsur") == []


def test_apples_stub_is_refused_as_an_interpreter(lab):
    run = lab.play("sequoia", tensorflow_gpu_interpreter="/usr/bin/python3")
    assert "It is Apple's stub" in run.hosts["sequoia"]["problem"]
