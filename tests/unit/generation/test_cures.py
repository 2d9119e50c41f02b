"""Cures as files, and what is verified again. molecule/apple_silicon tries them on real TensorFlow."""

import inspect
import os
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.cures import (
    CURES,
    cure_generation,
    digest_of_checks,
)
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.provide import provide_generation
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.receipt import load_receipt
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.rollback import previous_generation
from ansible_collections.maclab.tensorflow.plugins.module_utils.job import Job
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.layout import Prefix
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.manifest import differences, take_manifest
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.codec import from_json, to_json
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.lock import Lock
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.recipe import Recipe
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.survey import Conditions, Verification
from ansible_collections.maclab.tensorflow.plugins.module_utils.scripts import tensorflow_checks
from support.generations import make_generation
from support.nodes import apple_silicon
from support.planning import plan
from support.situations import differences_of, settled, with_current

OLD_CURE = {
    "_maclab_cure_fused_relu.py": "def install():\n    pass\n",
    "_maclab_cure_fused_relu.pth": "import _maclab_cure_fused_relu; _maclab_cure_fused_relu.install()\n",
}
OLD_CONDITIONS = {"device": "gpu", "accepted_faults": ["sort"], "os": ["15.5", "24F74"], "gpus": ["Apple M2"]}


@pytest.fixture
def prefix(tmp_path):
    return Prefix(tmp_path / "prefix")


@pytest.fixture
def old(prefix):
    verification = {"conditions": OLD_CONDITIONS, "accepted_faults": ["sort"]}
    return make_generation(prefix, 1, "previous", files=OLD_CURE, cures=["fused_relu"], verification=verification)


def remapper_setting(generation):
    ask = "import os, site, sys; site.addsitedir(sys.argv[1]); print(os.environ.get('TURN_OFF_REMAPPER'))"
    return subprocess.check_output([sys.executable, "-SBc", ask, generation.site_packages], text=True).strip()


@pytest.mark.parametrize(
    "mend",
    [
        lambda job, generation: cure_generation(job, generation.number, []),
        lambda job, generation: provide_generation(job, Recipe(load_receipt(generation).inputs, []), []),
    ],
    ids=["cure", "provide"],
)
def test_an_earlier_releases_cure_is_replaced_once_and_in_one_step(prefix, old, mend):
    assert mend(Job(prefix, check_mode=True), old)["changed"]
    assert remapper_setting(old) == "None"
    with (old.site_packages / "_maclab_cure_fused_relu.py").open() as being_read:
        result = mend(Job(prefix), old)
        assert being_read.read() == OLD_CURE["_maclab_cure_fused_relu.py"]
    assert (result["changed"], result["generation"], result["cures"]) == (True, 1, ["fused_relu"])
    assert result["diff"]["after"] == "the cure for fused_relu\n"
    assert remapper_setting(old) == "1"
    assert load_receipt(old).drift(old, rehash=True) == []
    assert not mend(Job(prefix), old)["changed"]


def test_the_fingerprint_does_not_depend_on_which_fault_called_for_a_cure(prefix, old):
    make_generation(prefix, 2, "current")
    upgraded, new = cure_generation(Job(prefix), 1, []), cure_generation(Job(prefix), 2, ["fused_convolution"])
    assert upgraded["fingerprint"] == new["fingerprint"]


def test_a_cure_neither_overwrites_nor_records_somebody_elses_file(prefix, old):
    foreign = old.site_packages / "_maclab_cure_seeded_random.py"
    foreign.write_text("mine")
    with pytest.raises(MaclabError, match=r"cannot be cured, as .*seeded_random.py was added"):
        cure_generation(Job(prefix), 1, ["seeded_random"])
    assert foreign.read_text() == "mine"


def test_a_rollback_records_what_it_verifies_with(prefix, old):
    found = previous_generation(prefix, "cpu", ["seeded_random"])
    now = {"device": "cpu", "accepted_faults": ["seeded_random", "sort"]}
    assert found["conditions"] == {**OLD_CONDITIONS, **now, "checks": digest_of_checks()}
    assert {key: found[key] for key in now} == now


def planned():
    made = plan(apple_silicon())
    return Lock(made.stack, [], []), to_json(made)


def is_settled_with(conditions):
    situation = settled()
    verification = Verification(from_json(Conditions, conditions))
    return not differences_of(with_current(situation, verification=verification))


def test_a_node_that_an_earlier_release_verified_is_not_settled():
    today = planned()[1]["conditions"]
    assert is_settled_with(today)
    assert not is_settled_with({key: today[key] for key in OLD_CONDITIONS})


@pytest.mark.parametrize("script", [tensorflow_checks, *dict.fromkeys(CURES.values())], ids=lambda one: one.__name__)
def test_a_later_change_to_a_check_or_a_cure_unsettles_every_node(monkeypatch, script):
    today, source_of = planned()[1]["conditions"], inspect.getsource
    monkeypatch.setattr(inspect, "getsource", lambda one: source_of(one) + ("more = 1\n" if one is script else ""))
    assert not is_settled_with(today)


def hide_every_file(monkeypatch):
    """As macOS would list them. Linux has no such flag."""
    lstat = os.lstat

    def flagged(path, **options):
        status = lstat(path, **options)
        details = {name: getattr(status, name) for name in ("st_mode", "st_size", "st_ctime_ns")}
        return SimpleNamespace(**details, st_flags=stat.UF_HIDDEN)

    monkeypatch.setattr(os, "lstat", flagged)


@pytest.mark.parametrize("rehash", [False, True])
def test_a_hidden_pth_file_is_drift_and_no_other_hidden_file(old, monkeypatch, rehash):
    receipt = load_receipt(old)
    with monkeypatch.context() as patch:
        hide_every_file(patch)
        drift, hidden_from_the_start = receipt.drift(old, rehash=rehash), take_manifest(old.path)
    assert len(drift) == 1
    assert "_maclab_cure_fused_relu.pth is flagged as hidden" in drift[0]
    assert differences(hidden_from_the_start, hidden_from_the_start) == drift
