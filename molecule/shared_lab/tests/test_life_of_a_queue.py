"""Hosts that die, restart, are upgraded and leave."""

import contextlib
import json
import os
import re
import shutil
import signal

import pytest

from harness import PROJECT, eventually
from support.wheels import make_wheel
from testhosts.lab import boot

ALL = "tensorflow_workers"
RAYLET = r"^\S+/raylet "


def raylets(lab):
    return [lab.processes(host, RAYLET) for host in ("server", "linux", "mac")]


@pytest.fixture
def first_raylet_port(raylet_port):
    """The story asks for it, so that it is read before the power cut."""
    return raylet_port("linux")


def cut_the_power(lab, host):
    lab.ip(host, "link set eth0 down")
    for pid in lab.processes(host, ""):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    eventually(lambda: not lab.processes(host, ""))


def switch_on(lab, host):
    for mark in lab.files(host).glob("var/run/*"):
        mark.unlink()
    lab.nft(host, "flush ruleset")
    lab.ip(host, "link set eth0 up")
    boot(lab.files(host), lab.namespace(host), {"systemd": True})


def a_job_that_loses_rank_0_goes_on_elsewhere_from_its_checkpoint(lab, maclab):
    holders = {next(iter(maclab.hold(name))): name for name in ("one", "two", "three")}
    shutil.copy(PROJECT / "examples/train.py", maclab.folder)
    maclab("run -d -n 2 --retries 1 train.py --epochs 40")
    for host in ("linux", "mac"):
        maclab(f"stop {holders[host]}")
    eventually(lambda: list(lab.files("server").glob("opt/maclab/ray/jobs/train-*/outputs/checkpoints/*.npz")))
    cut_the_power(lab, "linux")
    maclab(f"stop {holders['server']}")

    done = maclab("logs -f train")
    assert done.rc == 0
    assert re.findall(r"It runs on (.*)\.", done.stdout) == ["linux, mac", "mac, server"]
    assert re.search(r"\[worker-1 on server\] Going on after epoch \d+", done.stdout)
    first, second = re.findall(r"\] weights (\w+)", done.stdout)
    assert first == second


def a_host_that_is_off_is_passed_over_or_waited_for_and_rejoins_at_its_start(
    lab, maclab, raylet_port, first_raylet_port
):
    assert "asleep or off" in maclab.row("nodes", "linux")
    maclab("run -d -n 3 --name all stubborn.py")
    eventually(lambda: maclab.row("ps", "all").endswith("for 3 GPUs; asleep or off: linux"), pause=1)
    switch_on(lab, "linux")
    maclab.wait_for_start("all", 3)
    assert raylet_port("linux") != first_raylet_port  # the head may still hold a dead connection to that
    assert "skuid" in lab.nft("linux", "list ruleset")


def an_upgrade_and_a_new_user_restart_no_ray_and_the_job_keeps_its_generation(lab, maclab, tmp_path):
    before, wheel = raylets(lab), make_wheel(tmp_path, "novelty", "1.0", {"novelty.py": ""})
    run = lab.play("mac", tensorflow_gpu_packages=[wheel], ray_cluster_users=["admin", "staff2"])
    assert (run.status, run.hosts["mac"]["generation"], raylets(lab)) == (0, 2, before)
    assert lab.processes("mac", "generations/1/env/bin/python ./stubborn.py")
    assert "all is admin's" in lab.host("mac").run("sudo -u staff2 /usr/local/bin/maclab stop all").stderr
    refusal = eventually(lambda: maclab("run -d -n 3 --name all stubborn.py").stderr, pause=1)
    assert re.search(r"never give that.*\n  2 GPUs with .*: linux, server\n  1 GPU with .*: mac", refusal)


def logs_and_results_outlive_a_crash_of_the_head_and_old_ones_are_pruned(lab, maclab, left):
    jobs = lab.files("server") / "opt/maclab/ray/jobs"
    old = [job for job in map(json.loads, (jobs / "index.jsonl").read_text().split("\n")[1:]) if job["name"] == "one"]
    with (jobs / "index.jsonl").open("a") as index:
        index.write("\n" + json.dumps({**old[-1], "ended": old[-1]["ended"] - 31 * 86400}))
    os.kill(*lab.processes("server", r"^\S+/gcs_server "), signal.SIGKILL)
    eventually(lambda: "The head was restarted." in maclab("ps").stdout, pause=2)
    maclab.wait_for_all_nodes()
    assert eventually(lambda: not left())
    assert (maclab("logs -f all").rc, "Going on after epoch" in maclab("logs train").stdout) == (75, True)
    maclab("fetch train --to results")
    assert (maclab.folder / "results/outputs/model.keras").exists()
    assert ([list(jobs.glob(f"{name}-*")) != [] for name in ("one", "two")]) == [False, True]


def the_audit_and_the_doctor_see_drift_and_a_run_mends_it_with_a_new_token(lab, maclab):
    token = (lab.files("server") / "opt/maclab/ray/token").read_text()
    (lab.files("linux") / "opt/maclab/ray/tokens/admin").chmod(0o444)
    lab.nft("linux", "delete table inet maclab_ray")
    audit = lab.play("linux", playbook="audit.yml")
    assert ("not for its owner alone" in audit.words, "for the queue, the rules are not" in audit.words) == (True, True)
    assert re.search(r"queue +.*not for its owner alone", lab.play("linux", playbook="doctor.yml").output)

    assert lab.play(ALL, "--tags=ray_cluster", ray_cluster_token_version=2).status == 0
    (new,) = {(lab.files(host) / "opt/maclab/ray/tokens/admin").read_text() for host in ("server", "linux", "mac")}
    assert (new != token, (lab.files("mac") / "opt/maclab/ray/tokens/staff2").exists()) == (True, False)
    maclab.wait_for_all_nodes()


def a_host_leaves_the_queue_and_an_uninstall_keeps_only_the_results(lab):
    assert lab.play("mac", "--tags=ray_cluster", ray_cluster_head="").status == 0
    assert (
        list(filter(re.compile(r"maclab[/._-]ray|etc/(passwd|group)|usr/local").search, lab.differs_from_bare("mac")))
        == []
    )
    assert lab.processes("mac", "/opt/maclab/ray") == []
    run = lab.play("server,linux", playbook="uninstall.yml", uninstall_confirmed=True)
    assert (run.status, "the queue's logs and results in /opt/maclab/ray/jobs" in run.words) == (0, True)
    assert [path.name for path in lab.files("server").glob("opt/maclab/ray/*")] == ["jobs"]
    assert [path for path in lab.differs_from_bare("linux") if "maclab" in path] == []
    assert ("_maclab" in (lab.files("linux") / "etc/passwd").read_text(), lab.nft("linux", "list tables")) == (
        False,
        "",
    )


def test_a_queue_from_its_first_lost_host_to_its_uninstall(story, first_raylet_port):
    story(
        a_job_that_loses_rank_0_goes_on_elsewhere_from_its_checkpoint,
        a_host_that_is_off_is_passed_over_or_waited_for_and_rejoins_at_its_start,
        an_upgrade_and_a_new_user_restart_no_ray_and_the_job_keeps_its_generation,
        logs_and_results_outlive_a_crash_of_the_head_and_old_ones_are_pruned,
        the_audit_and_the_doctor_see_drift_and_a_run_mends_it_with_a_new_token,
        a_host_leaves_the_queue_and_an_uninstall_keeps_only_the_results,
    )
