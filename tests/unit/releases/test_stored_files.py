"""Today's code on the files that each release really wrote. tools/record_release.py stored them."""

import gzip
import shutil
from pathlib import Path

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.components.user_tools import user_tool_inputs
from ansible_collections.maclab.tensorflow.plugins.module_utils.documents import read_document
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.receipt import load_receipt
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.claims import claimed, our_generations
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.layout import Prefix
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.manifest import packages_in
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.ownership import owned, receipt_drift
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.codec import from_json, to_json
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.plan import StackPlan
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.roster import RosterEntry
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.survey import Inputs
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.audit.findings import Row
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.audit.render import render_text
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.build.source_lock import lock_source
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.plan.pins import Pins
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.report.checks import render_checkup
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.report.saved import FORMAT
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.report.table import render_table
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.run.registered_steps import node_summary
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.lockfile import load_lock, lock_of, lock_path
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.roster import Roster
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.sources import Sources
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.stacks import lock_stack
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.supplier import Supplier
from support.audits import audited
from support.nodes import linux, nvidia, nvidia_mac
from support.planning import plan
from support.releases import COMMITS, STORED

EACH_RELEASE = pytest.mark.parametrize("version", COMMITS)
BUILT = STORED / "0.2.0/source_build"
SOURCE = {"repository": "/var/tmp/maclab-hosts/release/tensorflow", "tools": ["bazel=4.0.0", "openjdk=8.0.144"]}


@pytest.fixture
def offline(tmp_path):
    return Supplier(Sources(str(tmp_path / "cache"), offline=True), tmp_path / "run", print)


def node_of(version, host, folder):
    """A prefix with that host's own receipts, if it had any, and one generation."""
    prefix = Prefix(folder / "prefix")
    prefix.generation(1).path.mkdir(parents=True)
    prefix.generation(1).receipt.write_bytes(gzip.decompress((STORED / version / "small/receipt.json.gz").read_bytes()))
    prefix.current.symlink_to("generations/1")
    for path in STORED.glob(f"{version}/{host}/receipt*.json"):
        shutil.copy(path, prefix.path)
    return prefix


def hosts_in(path):
    return read_document(path, "report", FORMAT)["hosts"]


@EACH_RELEASE
def test_the_same_pins_still_lead_to_its_lock(version, offline):
    stack = plan(linux(), backend="cpu", tensorflow="1.1.0").stack
    locked = lock_stack(offline, StackPlan(stack), Pins(), STORED / version / "cpu/locks", update=False, save=False)
    assert (locked.path.name, locked.lock.stack) == ("cpu-linux-64-tf1.1.0-py3.6-f4c1513b.lock.txt", stack)
    assert locked.lock.digest == "33332eaae0ade66cd3d874f950a944ec472c4aabafd4ba3b8707f2c7dd29012e"
    assert locked.lock.versions == {
        "python": "3.6.15",
        "dataclasses": "0.8",
        "numpy": "1.19.5",
        "pip": "21.3.1",
        "protobuf": "3.19.6",
        "six": "1.17.0",
        "tensorflow": "1.1.0",
        "werkzeug": "2.0.3",
        "wheel": "0.37.1",
    }


@pytest.mark.parametrize("path", sorted(STORED.rglob("c*.lock.txt")), ids=lambda path: str(path.relative_to(STORED)))
def test_a_lock_is_read_whole_and_saved_as_it_was(path, tmp_path):
    lock = load_lock(path)
    lock.save(lock_path(tmp_path, lock.stack))
    assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_the_same_pins_still_lead_to_a_source_builds_wheel_and_commit(offline):
    stand_in = {**nvidia_mac(nvidia("GT 750M", "0x0fe9", "3.0")), "build_platform": "linux-64"}
    stack = plan(stand_in, tensorflow="1.2", source=SOURCE).stack
    lock = load_lock(lock_path(BUILT / "locks", stack))
    source = lock_source(offline, SOURCE["repository"], "v1.2.1", BUILT / "locks", update=False, save=False)
    assert (source.changed, source.version, source.commit) == (False, "1.2.1", lock.build.inputs.commit)
    assert (lock.stack.source, lock.stack.cuda, lock.stack.cudnn) == (stack.source, "8.0", "5.1")
    assert to_json(lock.build.hardware) == {
        "capabilities": ["3.0", "6.1"],
        "cpu_flags": ["sse4.1", "sse4.2", "avx"],
        "macos": "10.12",
    }
    assert lock.build.sha256 in [wheel.sha256 for wheel in lock.wheels]


def test_a_roster_is_read_whole(offline):
    linux_host = RosterEntry()
    assert Roster(offline, STORED / "0.2.0/cpu/locks", save=False).hosts() == {
        "no_shell": linux_host,
        "plain": linux_host,
    }
    assert Roster(offline, BUILT / "locks", save=False).hosts() == {
        "kepler": RosterEntry("10.13", ["3.0"], ["sse4.1", "sse4.2", "avx", "avx2", "fma"]),
        "pascal": RosterEntry("10.12", ["6.1"], ["sse4.1", "sse4.2", "avx"]),
    }


@pytest.mark.parametrize("folder", ["cpu", "source_build"])
def test_a_roster_with_machines_and_inventories_is_read_whole(offline, folder):
    locks = STORED / "0.3.2" / folder / "locks"
    stored = read_document(locks / "roster.txt", "roster", 1)["hosts"]
    for name, entry in Roster(offline, locks, save=False).hosts().items():
        was, now = stored.pop(name), to_json(entry)
        assert now.pop("machine").items() >= was.pop("machine").items()
        assert now.items() >= was.items()
    assert stored == {}


@EACH_RELEASE
def test_a_generation_is_still_ours_with_its_lock_and_its_fingerprint(version, tmp_path):
    prefix = node_of(version, "cpu/plain", tmp_path)
    (generation,) = our_generations(prefix)
    receipt = load_receipt(generation)
    lock = lock_of(STORED / version / "small", receipt.inputs)
    assert receipt.inputs == Inputs(lock.stack.name, lock.digest, "/opt/maclab/current/python/bin/python3")
    assert (receipt.fingerprint, receipt.foundation, receipt.cures) == ("010086c5145e", ["3.6.15"], [])
    assert (len(receipt.files), packages_in(receipt.files)) == (442, {"pip": "21.3.1", "six": "1.17.0"})
    added = {"0.3.2": {"checks": "8b6990f1d801", "check_script": None, "cuda_devices": [], "imports": []}}
    assert receipt.verification["conditions"] == {
        "device": "cpu",
        "accepted_faults": [],
        "os": ["2.36", None],
        "gpus": [],
        **added.get(version, {}),
    }
    assert prefix.current in claimed(prefix)


@pytest.mark.parametrize(
    ("version", "host", "shell", "tools"),
    [
        ("0.1.0", "cpu/plain", {"cuda": False}, None),
        ("0.1.0", "cpu/no_shell", None, None),  # with `dyld_env_shell: false` it wrote no receipt at all
        ("0.2.0", "cpu/plain", {"cuda": False}, {"jupyter": False}),
        ("0.2.0", "cpu/no_shell", None, {"jupyter": False}),
        ("0.2.0", "source_build/kepler", {"cuda": True}, {"jupyter": False}),
        ("0.3.2", "cpu/plain", {"cuda": False}, {"jupyter": False}),
        ("0.3.2", "source_build/kepler", {"cuda": True}, {"jupyter": False}),
    ],
)
def test_a_sound_nodes_receipt_is_read_and_not_called_damaged(version, host, shell, tools, tmp_path):
    prefix = node_of(version, host, tmp_path)
    assert receipt_drift(prefix) == []
    assert (owned(prefix, "shell").get("inputs"), user_tool_inputs(prefix)) == (shell, tools)


def test_a_macs_receipt_still_says_what_we_added(tmp_path):
    prefix = node_of("0.2.0", "source_build/kepler", tmp_path)
    cudnn = "/opt/maclab/cudnn/5.1.10-9588e206"
    assert owned(prefix, "drivers") == {"web": "387.10.10.10.40.140", "cuda": "418.163"}
    assert owned(prefix, "toolkits") == {"/Developer/NVIDIA/CUDA-8.0": "8.0.61"}
    assert owned(prefix, "added")["web_driver"] == ["/Library/Extensions/NVDAStartupWeb.kext"]
    assert owned(prefix, "cuda_links")["inputs"] == {"toolkit": "/Developer/NVIDIA/CUDA-8.0", "cudnn": cudnn}
    wheel = load_lock(next(BUILT.glob("locks/cuda-*"))).build.sha256
    assert claimed(prefix) >= {Path(cudnn), Path("/opt/maclab/builds/d53401d6e26d20f4"), prefix.cache / wheel}


@pytest.mark.parametrize("path", sorted(STORED.rglob("gpu_mac.json")), ids=lambda path: str(path.relative_to(STORED)))
def test_a_runs_report_has_lost_no_key(path):
    assert set(hosts_in(path)[0]) <= {"host", *node_summary({})}


@EACH_RELEASE
def test_a_runs_report_is_shown_as_it_was(version):
    row = render_table(hosts_in(STORED / version / "cpu/reports/gpu_mac.json")).splitlines()[-1]
    assert " ".join(row.split()).startswith("plain Linux x86_64 - cpu tf 1.1.0, py 3.6.15 0f2d396b0348 ")
    assert row.endswith("ready, CPU only")


def test_an_audit_has_lost_no_key_and_is_shown_as_it_was(tmp_path):
    (stored,) = hosts_in(STORED / "0.2.0/cpu/reports/audit.json")
    today = to_json(audited("plain", tmp_path))
    assert set(stored) <= set(today)
    assert all(set(component) <= set(today["components"][name]) for name, component in stored["components"].items())
    assert render_text([from_json(Row, stored)]).endswith(
        "plain  cpu-linux-64-tf1.1.0-py3.6-f4c1513b  23       healthy, CPU only"
    )


def test_a_doctors_report_is_shown_as_it_was():
    (stored,) = hosts_in(STORED / "0.2.0/cpu/reports/doctor.json")
    shown = " ".join(render_checkup(stored).split())
    assert "ok matmul gave [[22.0, 28.0], [49.0, 64.0]], on the CPU" in shown
    assert shown.endswith("Cause: none. Nothing is wrong.")
