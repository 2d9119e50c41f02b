import json
import os
import subprocess
from dataclasses import replace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.provide import provide_generation
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.prune import prune
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.receipt import load_receipt
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.rollback import previous_generation
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.switch import switch
from ansible_collections.maclab.tensorflow.plugins.module_utils.job import AskController, Job
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.claims import claim
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.ownership import (
    owned,
    receipt_drift,
    record_owned,
)
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.codec import to_json
from ansible_collections.maclab.tensorflow.plugins.module_utils.survey.node import survey
from support.small_node import PASSED, Node
from support.wheels import uv_wheel


@pytest.fixture(scope="module")
def uv(tmp_path_factory):
    return uv_wheel(tmp_path_factory.mktemp("uv"))


@pytest.fixture
def node(tmp_path, uv):
    return Node(tmp_path, uv)


def test_only_the_switch_changes_what_is_current(node):
    assert node.switch(node.provide("1"))
    second = node.provide("2")
    assert node.switch(second, check_mode=True)
    assert node.current_version() == "1"
    with pytest.raises(MaclabError, match="has not been verified"):
        node.switch(second, {"unreachable": True})
    assert node.switch(second)
    assert (node.current_version(), node.prefix.linked("previous").number) == ("2", 1)
    assert not node.switch(second, {**PASSED, "gflops": 2.0})


def test_a_failed_verification_switches_nothing_and_withdraws_an_earlier_one(node):
    first = node.provide("1")
    node.switch(first)
    assert not node.switch(node.provide("2"), {"passed": False})
    assert node.switch(first, {"passed": False})
    assert load_receipt(node.prefix.linked("current")).verification["conditions"] is None
    node.provide("3")
    assert node.current_version() == "1"


def test_the_fingerprint_follows_the_content_not_the_prefix(node, tmp_path, uv):
    here, elsewhere = node.provide("1"), Node(tmp_path / "other", uv).provide("1")
    assert here["fingerprint"] == elsewhere["fingerprint"] != node.provide("2")["fingerprint"]


def test_the_survey_says_whether_anything_could_be_pruned(node):
    node.switch(node.provide("1"))
    assert not survey(node.prefix, None).has_spares
    (node.prefix.cache / ("0" * 64)).mkdir()
    (stray := node.prefix.cache / ("0" * 64) / "old.whl").touch()
    assert survey(node.prefix, None).has_spares
    stray.unlink()
    node.switch(node.provide("2"))
    assert survey(node.prefix, None).has_spares


def test_a_file_with_a_wrong_hash_is_refused_on_the_node(node):
    recipe = node.recipe("1")
    (node.incoming / recipe.wheels[0].sha256).write_text("forged")
    with pytest.raises(MaclabError, match=r"tiny-1.*whl arrived with SHA-256 .* and was refused"):
        provide_generation(Job(node.prefix, incoming=node.incoming), recipe, [])
    assert node.prefix.generations() == []
    with pytest.raises(AskController) as request:
        provide_generation(Job(node.prefix), recipe, [])
    assert request.value.args == ({"lacking": to_json(recipe.wheels)},)


def test_a_failed_build_leaves_no_generation(node):
    recipe = node.recipe("1")
    recipe.wheels[0] = replace(recipe.wheels[0], version="7")
    with pytest.raises(MaclabError, match="uv exited with status"):
        provide_generation(Job(node.prefix, incoming=node.incoming), recipe, [])
    assert node.prefix.generations() == []


def edit_keeping_size_and_time(path):
    before = path.stat()
    path.write_text(path.read_text().replace("1", "9"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        (edit_keeping_size_and_time, "tiny.py was changed"),
        (lambda path: path.chmod(0o600), "tiny.py was changed"),
        (lambda path: path.with_name("closed").mkdir(0o700), "closed was added"),
        (lambda path: path.parent.chmod(0o777), "site-packages was added"),
        (lambda path: path.unlink(), "tiny.py was removed"),
        (lambda path: path.with_name("extra.py").touch(), "extra.py was added"),
    ],
)
def test_drift_is_found_without_hashing_everything(node, damage, found):
    built = node.provide("1")
    generation = node.prefix.generation(built["generation"])
    (generation.site_packages / ".DS_Store").touch()
    assert load_receipt(generation).drift(generation, rehash=False) == []
    damage(generation.site_packages / "tiny.py")
    (difference,) = load_receipt(generation).drift(generation, rehash=False)
    assert difference.endswith(found)
    assert provide_generation(Job(node.prefix, check_mode=True), node.recipe("1"), []) == {
        "changed": True,
        "python": None,
    }


def test_leftovers_go_and_generations_that_were_used_stay(node):
    node.switch(node.provide("1"))
    node.provide("2")
    claim(node.prefix, node.prefix.generation(3).path)
    node.prefix.generation(3).path.mkdir()
    node.switch(node.provide("4"))
    assert [load_receipt(found).inputs.lock for found in node.prefix.generations()] == ["4", "1"]
    assert not node.provide("1")["changed"]


def test_a_damaged_receipt_means_a_new_generation_and_a_newer_one_is_refused(node):
    node.switch(node.provide("1"))
    node.prefix.generation(1).receipt.write_text('{"format": 1, "inp')
    assert node.provide("1")["generation"] == 2
    assert node.current_version() == "1"
    node.prefix.generation(2).receipt.write_text(json.dumps({"format": 2}))
    with pytest.raises(MaclabError, match="has format 2; this release reads up to format 1"):
        node.provide("1")


def test_a_cure_is_applied_once_and_is_no_drift(node):
    plain, cured, again = (
        node.provide("1"),
        node.provide("1", ["fused_relu", "sort"]),
        node.provide("1", ["fused_relu"]),
    )
    assert (cured["changed"], cured["cures"], again["changed"]) == (True, ["fused_relu"], False)
    assert plain["fingerprint"] != cured["fingerprint"] == again["fingerprint"]
    node.switch(cured)
    assert node.current_version() == "1"


def test_pruning_spares_the_current_the_previous_and_what_is_in_use_or_unverified(node):
    for version in "1234":
        node.switch(node.provide(version))
    node.provide("5")
    with subprocess.Popen(
        [node.prefix.generation(1).launcher, "-c", "print(flush=True); input()"], stdin=-1, stdout=-1
    ) as job:
        job.stdout.readline()
        assert (
            prune(Job(node.prefix, check_mode=True))["diff"]["before"] == "generation 2\ntiny-2-py2.py3-none-any.whl\n"
        )
        assert prune(Job(node.prefix))["in_use"] == [1]
        job.communicate(b"\n")
    assert [generation.number for generation in node.prefix.generations()] == [5, 4, 3, 1]
    assert [prune(Job(node.prefix))["changed"] for _ in range(2)] == [True, False]
    assert sorted(path.name[:6] for path in node.prefix.cache.glob("*/tiny*")) == ["tiny-3", "tiny-4", "tiny-5"]


def test_a_node_from_before_the_records_of_files_keeps_its_cache(node):
    for version in "123":
        node.switch(node.provide(version))
    record_owned(node.prefix, "built_from", {})
    prune(Job(node.prefix))
    assert (len(node.prefix.generations()), len(list(node.prefix.cache.glob("*/tiny*")))) == (2, 3)


def test_a_rollback_that_was_cut_short_goes_on_and_a_drifted_generation_is_refused(node):
    for version in "12":
        node.switch(node.provide(version))
    switch(Job(node.prefix), 1, PASSED, {}, is_rollback=True)
    (node.prefix.path / "current").unlink()
    (node.prefix.path / "current").symlink_to("generations/2")
    assert previous_generation(node.prefix)["generation"] == 1
    (node.prefix.generation(1).site_packages / "tiny.py").write_text("")
    with pytest.raises(MaclabError, match=r"is no longer intact: .*tiny.py was changed"):
        previous_generation(node.prefix)


def test_a_damaged_file_is_asked_for_after_an_absent_one(node):
    node.provide("1")
    (installer,) = node.prefix.cache.glob("*/uv-*.whl")
    installer.write_text("damaged")
    recipe = node.recipe("2")
    (node.incoming / recipe.installer.sha256).unlink()
    asked = []
    for incoming in (None, node.incoming):
        with pytest.raises(AskController) as request:
            provide_generation(Job(node.prefix, incoming=incoming), recipe, [])
        asked.append(request.value.args[0])
    assert asked == [
        {"lacking": to_json(recipe.wheels)},
        {"lacking": to_json([recipe.installer]), "damaged": [installer.name]},
    ]


def test_the_spare_receipt_remembers_what_is_ours(node):
    record_owned(node.prefix, "toolkits", {"folder": "8.0"})
    (node.prefix.path / "receipt.json").write_text("[")
    assert (owned(node.prefix, "toolkits"), len(receipt_drift(node.prefix))) == ({"folder": "8.0"}, 1)
    record_owned(node.prefix, "shell", {})
    assert receipt_drift(node.prefix) == []
