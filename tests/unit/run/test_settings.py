import pytest

from ansible_collections.maclab.tensorflow.plugins.filter.filters import pins_for
from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.codec import to_json
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.run import HostPlan
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.plan.pins import read_pins
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.run.settings import read_settings


def settings(evaluate=lambda value: value, **variables):
    return read_settings({"group_names": [], "maclab_lock_dir": "locks", **variables}, evaluate, {})


def test_values_are_evaluated_and_get_their_types():
    found = settings(str.strip, maclab_full_pass=" yes ", tensorflow_gpu_backend=" cpu ")
    assert (found.full_pass, found.pins["backend"]) == (True, "cpu")


def test_every_wrong_value_is_named_at_once():
    with pytest.raises(MaclabError, match="must be one of: auto, metal, cuda, cpu") as refused:
        settings(tensorflow_gpu_backend="quantum", maclab_full_pass="perhaps")
    assert "maclab_full_pass" in str(refused.value)


def test_a_wrong_value_comes_with_the_way_to_correct_it_also_in_a_named_environment():
    wrong = {"tensorflow_gpu_verify_timeout": "soon"}
    with pytest.raises(MaclabError, match=r"Correct that in the inventory") as refused:
        settings(**wrong)
    assert settings(maclab_environments={"course": wrong}).environments["course"].problem == str(refused.value)


@pytest.mark.parametrize(("environment", "version"), [("", "2.19.1"), ("course", "2.16.2")])
def test_a_step_gets_the_pins_of_its_environment_and_what_its_plan_has_found(environment, version):
    given = settings(
        tensorflow_gpu_version="2.19.1", maclab_environments={"course": {"tensorflow_gpu_version": "2.16.2"}}
    )
    plan = HostPlan(environment=environment, found_pins={"source_found": {"patches": ["a"]}})
    pins = read_pins(pins_for(to_json(given), to_json(plan)))
    assert (pins.versions, pins.patch_hashes) == ({"tensorflow": version}, ["a"])


def test_the_clusters_variables_count_only_for_a_member():
    outsider = settings(tensorflow_cluster_port="nonsense")
    assert (outsider.cluster, outsider.pins["for_cluster"]) == (None, False)
    member = settings(group_names=["tensorflow_ps"], tensorflow_cluster_workers_per_host="2")
    assert (member.cluster.workers, member.cluster.port, member.pins["for_cluster"]) == (2, 2222, True)


@pytest.mark.parametrize(("given", "size"), [(None, None), ("", None), (0, None), ("0", None), (2, "2"), ("5%", "5%")])
def test_a_batch_size_of_nothing_means_no_batches(given, size):
    assert settings(maclab_batch_size=given).batch_size == size


def test_taps_alone_do_not_ask_for_homebrew():
    wanted = [settings(**{f"homebrew_{kind}": ["a"]}).wants_homebrew for kind in ("taps", "formulae", "casks")]
    assert wanted == [False, True, True]


def test_the_lock_folder_is_one_path_however_it_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    found = {settings(maclab_lock_dir=path).lock_dir for path in ("locks", "~/locks", "$HOME/locks/")}
    assert found == {str(tmp_path / "locks")}
