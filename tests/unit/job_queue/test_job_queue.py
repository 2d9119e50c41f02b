"""The parts of the queue that need no Ray."""

import json
from dataclasses import replace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.job_queue import outputs
from ansible_collections.maclab.tensorflow.plugins.module_utils.job_queue.jobs import INDEX, LOST, Archive, Job
from ansible_collections.maclab.tensorflow.plugins.module_utils.job_queue.lab import Lab, Mac
from ansible_collections.maclab.tensorflow.plugins.module_utils.job_queue.outputs import Outputs, bring, send_back
from ansible_collections.maclab.tensorflow.plugins.module_utils.job_queue.ray_start import FIXED_PORTS, next_raylet_port
from ansible_collections.maclab.tensorflow.plugins.module_utils.job_queue.this_node import Environment
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.ray_layout import PORTS, TASK_PORTS, WORKER_PORTS

JOB = Job("train-1", "train", "alice", "", 2, 100.0)
OLD, NEW = (Environment(stack, {}, "python") for stack in ("old", "new"))
MIXED = [Mac("a", 1, {"": OLD, "course": OLD}, "awake"), Mac("b", 1, {"": OLD}), Mac("c", 2, {"": NEW}, "awake")]


@pytest.mark.parametrize(
    ("macs", "environment", "most"),
    [(MIXED, "", 2), (MIXED[:2], "", 2), (MIXED, "course", 1), ([*MIXED, Mac("d", 1)], "", 3), ([Mac("d", 1)], "", 1)],
)
def test_a_job_may_wait_for_macs_that_sleep_or_have_not_joined_but_never_for_two_stacks(macs, environment, most):
    Lab(macs).require_room(environment, most)
    with pytest.raises(MaclabError, match="can never give that"):
        Lab(macs).require_room(environment, most + 1)


def test_each_start_of_ray_takes_another_port_behind_the_firewall(tmp_path):
    ports = [next_raylet_port(tmp_path / "starts") for _ in range(20)]
    assert all(len(set(ports[start : start + 5])) == 5 for start in range(15))
    assert set(ports) <= set(PORTS) - {*FIXED_PORTS.values(), *TASK_PORTS, *WORKER_PORTS}
    (tmp_path / "starts").write_text("")
    assert next_raylet_port(tmp_path / "starts") == ports[0]


def test_a_torn_line_of_the_index_costs_no_other(tmp_path):
    archive = Archive(tmp_path)
    archive.record(JOB)
    with (tmp_path / INDEX).open("a") as index:
        index.write('\n{"format": 1, "id": "tra')
    archive.close(JOB, LOST)
    assert [(job.state, job.status) for job in archive.jobs().values()] == [(LOST, 75)]


def test_an_index_of_a_later_release_is_refused(tmp_path):
    (tmp_path / INDEX).write_text(json.dumps({"format": 2}))
    with pytest.raises(MaclabError, match="a later release"):
        Archive(tmp_path).jobs()


def test_only_recorded_jobs_that_ended_long_ago_are_pruned(tmp_path):
    archive = Archive(tmp_path)
    for name, ended in {"old": 199.0, "recent": 201.0, "running": None}.items():
        archive.record(job := replace(JOB, id=name, ended=ended))
        archive.log(job, "text")
    (tmp_path / "foreign").mkdir()
    archive.prune(ended_before=200)
    assert list(archive.jobs()) == ["recent", "running"]
    assert sorted(path.name for path in tmp_path.glob("*/")) == ["foreign", "recent", "running"]


def task_in(folder):
    (folder / "job").mkdir(parents=True)
    (folder / "job/train.py").write_text("sent")
    task = Outputs(folder / "job", folder / "outputs.tar")
    return folder / "job", lambda method, *arguments: getattr(task, method)(*arguments)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_the_head_follows_what_a_task_writes_and_removes_and_a_new_task_gets_it(tmp_path, monkeypatch):
    monkeypatch.setattr(outputs, "PIECE_BYTES", 700)
    (first, call), copy = task_in(tmp_path / "first"), tmp_path / "outputs"
    for name in ("epoch-1", "last"):
        (first / name).write_text("1")
    (first / "link").symlink_to("/etc/passwd")
    bring(call, copy)
    assert files_in(copy) == {"epoch-1": "1", "last": "1"}

    for name in ("epoch-1", "last"):
        (first / name).unlink()
    (first / "last").mkdir()
    (first / "last/weights").write_text("2")
    bring(call, copy)
    assert files_in(copy) == {"last/weights": "2"}

    second, call = task_in(tmp_path / "second")
    send_back(copy, [call])
    assert files_in(second) == {"train.py": "sent", "last/weights": "2"}


def test_a_transfer_that_breaks_off_changes_nothing_and_is_made_again(tmp_path):
    (folder, call), copy = task_in(tmp_path / "task"), tmp_path / "outputs"
    (folder / "checkpoint").write_text("1")
    bring(call, copy)
    (folder / "checkpoint").write_text("22")

    def broken(method, *arguments):
        if method == "read":
            raise ConnectionResetError
        return call(method, *arguments)

    with pytest.raises(ConnectionResetError):
        bring(broken, copy)
    assert files_in(copy) == {"checkpoint": "1"}
    bring(call, copy)
    assert files_in(copy) == {"checkpoint": "22"}
