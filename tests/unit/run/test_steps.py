"""From what differs on a node to the steps that it gets."""

import re
from dataclasses import replace

import pytest
import yaml

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.cluster import ClusterSettings
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.files import VendorFile
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.run.steps import (
    ORDER,
    ROLE_OF,
    left_out,
    narrow_to_roles,
    steps_for,
)
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.run.tags import ROLES, chosen_roles, require_known_tags
from support.programs import PROJECT
from support.situations import (
    differences_of,
    settled,
    with_current,
    with_host,
    with_plan,
    with_settings,
    with_survey,
    with_wanted,
)

REBUILD = "tensorflow_gpu prune"
EVERYTHING = "tensorflow_gpu dyld_env user_tools prune"
WITH_CUDA = "nvidia_driver cuda_toolkit cudnn tensorflow_gpu dyld_env prune"


def steps_of(situation):
    return " ".join(steps_for(replace(situation, differences=differences_of(situation))))


@pytest.mark.parametrize("cuda", [False, True])
def test_a_settled_node_has_no_difference_and_no_step(cuda):
    assert (differences_of(settled(cuda=cuda)), steps_of(settled(cuda=cuda))) == ({}, "")


@pytest.mark.parametrize(
    ("change", "changes", "steps", "is_drift"),
    [
        (with_survey, {"current": None}, REBUILD, True),
        (with_survey, {"drift": {"files": ["a.py was changed"]}}, REBUILD, True),
        (with_survey, {"drift": {"packages": ["six was added"]}}, REBUILD, True),
        (with_survey, {"drift": {"receipts": ["it is damaged"]}}, EVERYTHING, True),
        (with_survey, {"drift": {"shell": ["profile was changed"]}}, "dyld_env user_tools", True),
        (with_survey, {"drift": {"firewall": ["not loaded"]}}, "tensorflow_cluster", True),
        (with_survey, {"cluster": "of earlier days"}, "tensorflow_cluster", True),
        (with_survey, {"user_tools": None}, "user_tools", False),
        (with_current, {"verification": None}, REBUILD, True),
        (with_current, {"outdated_ctimes": True}, REBUILD, False),
        (with_wanted, {"lock": "another"}, REBUILD, True),
        (with_wanted, {"lock": None}, REBUILD, True),
        (with_wanted, {"shell": False}, "dyld_env", True),
        (with_wanted, {"cluster": "digest"}, "tensorflow_cluster", True),
        (with_plan, {"name": "another"}, REBUILD, True),
        (with_plan, {"environment": "conda"}, REBUILD, True),
        (with_plan, {"interpreter": "/own/python"}, REBUILD, True),
        (with_plan, {"jupyter": True}, "user_tools", True),
        (with_host, {"lacks_survey_code": True}, "runtime", False),
    ],
)
def test_each_difference_gets_only_its_steps(change, changes, steps, is_drift):
    situation = change(settled(), **changes)
    assert steps_of(situation) == steps
    assert any(one.is_drift for listed in differences_of(situation).values() for one in listed) == is_drift


@pytest.mark.parametrize(
    ("change", "changes", "steps"),
    [
        (with_plan, {"lacking": [VendorFile("WebDriver.pkg", None)]}, WITH_CUDA),
        (with_plan, {"waiting_for": ["Restart it."]}, WITH_CUDA),
        (with_plan, {"cuda_folders": None}, WITH_CUDA),
        (with_wanted, {"lock": "another"}, WITH_CUDA),
        (with_survey, {"drift": {"links": ["one is gone"]}}, "dyld_env"),
        (with_survey, {"cuda_links": None}, "dyld_env"),
    ],
)
def test_new_nvidia_software_is_verified_and_links_alone_are_not(change, changes, steps):
    assert steps_of(change(settled(cuda=True), **changes)) == steps


def test_a_first_upgrade_has_nothing_to_prune_and_a_repair_has():
    new_node = with_survey(settled(), has_spares=False)
    assert steps_of(with_wanted(new_node, lock="another")) == "tensorflow_gpu"
    assert steps_of(with_survey(new_node, drift={"files": ["a.py was changed"]})) == REBUILD


def test_settings_and_an_audit_add_steps():
    assert steps_of(with_settings(settled(), wants_homebrew=True)) == "homebrew"
    assert steps_of(with_settings(settled(), full_pass=True)) == EVERYTHING
    assert steps_of(with_settings(replace(settled(), was_audited=True), prune=False)) == EVERYTHING[: -len(" prune")]


def member_with(**settings):
    member = with_wanted(with_survey(settled(), cluster="digest"), cluster="digest")
    return replace(member, settings=replace(member.settings, cluster=ClusterSettings(**settings)))


@pytest.mark.parametrize("settings", [{"servers": True}, {"application_firewall": True}, {}])
def test_what_a_member_has_of_a_generation_follows_a_new_one(settings):
    steps = steps_of(with_wanted(member_with(**settings), lock="another"))
    assert steps == ("tensorflow_gpu tensorflow_cluster prune" if settings else "tensorflow_gpu prune")


def test_apply_has_every_step_in_its_order_and_with_its_roles_tag():
    tasks = yaml.safe_load((PROJECT / "roles/tensorflow_gpu/tasks/apply.yml").read_text())
    steps = {found[1]: task.get("tags") for task in tasks if (found := re.match(r"'(\w+)' in ", task["when"]))}
    assert list(steps) == list(ORDER)
    assert {step: tags for step, tags in steps.items() if tags} == {
        step: [ROLE_OF.get(step, step)]
        for step in ORDER
        if step not in ("runtime", "environments")  # any role may need those
    }
    assert ", ".join(ROLES) in (PROJECT / "playbooks/gpu_mac.yml").read_text()


@pytest.mark.parametrize(
    ("asked", "skipped", "inherited", "roles"),
    [
        (["all"], [], [], ROLES),
        (["all"], ["ray_cluster", "theirs"], [], ROLES[:-1]),
        (["cudnn", "homebrew"], ["homebrew"], [], ["cudnn"]),
        (["theirs"], [], ["theirs"], ROLES),
        (["tensorflow_gpu"], [], ["tensorflow_gpu"], ROLES),
        (["homebrew"], [], ["always"], ROLES),
    ],
)
def test_tags_choose_roles(asked, skipped, inherited, roles):
    assert chosen_roles(asked, skipped, inherited) == list(roles)


@pytest.mark.parametrize(
    ("asked", "skipped", "reason"),
    [
        (["cuda"], [], "has no tag cuda"),
        (["cudnn"], ["cudnn"], "leave no role"),
        (["all"], ["hombrew"], "Did you mean homebrew"),
    ],
)
def test_tags_that_choose_nothing_are_refused(asked, skipped, reason):
    with pytest.raises(MaclabError, match=reason):
        require_known_tags(asked, skipped, ROLES)


def test_a_role_is_refused_only_if_what_it_needs_is_due_and_left_out():
    steps = ["runtime", *WITH_CUDA.split()]
    assert narrow_to_roles(steps, {"tensorflow_gpu"}, ["tensorflow_gpu"]) == ["runtime", "tensorflow_gpu", "prune"]
    assert narrow_to_roles(steps, {"tensorflow_gpu"}, ["homebrew"]) == []
    assert narrow_to_roles(["runtime"], {"runtime"}, ROLES) == ["runtime"]
    with pytest.raises(MaclabError, match="tensorflow_gpu needs cudnn first"):
        narrow_to_roles(steps, {"cudnn"}, ["nvidia_driver", "cuda_toolkit", "tensorflow_gpu"])


def test_libraries_that_are_due_are_installed_without_the_drivers_role():
    steps, due = WITH_CUDA.split(), {"cuda_toolkit", "cudnn", "tensorflow_gpu"}
    assert narrow_to_roles(steps, due, ROLES[1:]) == steps[1:]


def test_a_step_counts_as_left_out_if_an_audit_or_a_new_generation_needs_it():
    member = member_with(servers=True)
    for situation in (replace(member, was_audited=True), with_wanted(member, lock="another")):
        situation = replace(situation, differences=differences_of(situation))
        steps = steps_for(situation)
        chosen = [step for step in steps if step != "tensorflow_cluster"]
        assert left_out(situation, steps, chosen) == ["tensorflow_cluster"]
