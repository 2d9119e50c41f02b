"""The controller's side of jobs, with the real agent in a local process for each member."""

import json
import resource
import shutil
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.node import awake
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.codec import from_json, to_json
from ansible_collections.maclab.tensorflow.plugins.module_utils.scripts import job_agent
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.action import MaclabAction
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.action import FleetAction
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.cautions import cautions_for
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.cluster import Cluster, Member
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.code import pack_code
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.fleet import Node, Paths, on_each
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.job import Command, Job
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.names import existing_name, free_name
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.proof import Findings, Proof
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.results import bring_outputs, claim_logs
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.transcript import Transcript
from harness import eventually
from support.jobs import task
from support.programs import script

NAME, NOT_OURS = "Lab Mac 1", "203.0.113.9"  # an address that is only ever bound, and never called


class LocalConnection:
    fetch_file = staticmethod(shutil.copy)

    def exec_command(self, command, in_data, sudoable):
        done = subprocess.run(command, shell=True, input=in_data or b"", capture_output=True, check=False)
        return done.returncode, done.stdout, done.stderr


@pytest.fixture
def member(tmp_path):
    def survey(address="127.0.0.1"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            own = task("worker-0", NAME, address, free.getsockname()[1])
        held = {"format": 1, "tasks": [to_json(own)], "own": {"worker-0": {}}, "firewall_mark": None}
        script(tmp_path / "current/bin/python", f'exec "{sys.executable}" "$@"')
        (tmp_path / "current/receipt.json").write_text('{"verification": {"versions": {"tensorflow": "2.19.1"}}}')
        (tmp_path / "cluster").mkdir(exist_ok=True)
        (tmp_path / "cluster/cluster.json").write_text(json.dumps(held))
        paths = Paths(str(tmp_path), sys.executable, str(tmp_path / "jobs"))
        return Cluster.survey([Node(NAME, paths, LocalConnection())], {})

    return survey


@pytest.fixture
def run_job(member, tmp_path):
    def run(name="job-1"):
        (tmp_path / "train.py").write_text("open('model', 'w').write('weights')")
        pack_code(str(tmp_path / "train.py"), None, tmp_path / "code.tar")
        job, command = Job(member(), name, 30), Command(["train.py"])
        job.start(tmp_path / "code.tar", {"worker-0": command}, ["worker-0"], is_detached=False)
        job.follow(Transcript([], None, None))
        job.stop()
        return job

    return run


def seed(path, text="theirs"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_a_member_with_a_new_address_is_told_why_and_nobody_else_is_blamed(member, tmp_path):
    member().require_whole()
    with pytest.raises(MaclabError, match=f"{NAME} no longer has {NOT_OURS}.*\nDHCP.*\nRun gpu_mac.yml") as caught:
        member(NOT_OURS).require_whole()
    assert "fixed addresses" in caught.value.details["diagnosis"]["remedy"]
    with pytest.raises(job_agent.Refusal, match=r"assign requested address\.$"):
        job_agent._reserve_port(tmp_path, NOT_OURS, 2222)


def test_a_start_that_fails_removes_no_folder_that_it_did_not_make(run_job, tmp_path):
    theirs = [seed(tmp_path / "jobs" / name / "notes.txt") for name in ("job-1", "job-1@Lab%20Mac%201")]
    with pytest.raises(MaclabError, match="not started"):
        run_job()
    assert [path.read_text() for path in theirs] == ["theirs"] * 2


def test_a_job_whose_name_is_taken_runs_beside_that_folder_and_removes_its_own(run_job, tmp_path):
    theirs = seed(tmp_path / "jobs/job-1/notes.txt")
    job = run_job()
    job.remove()
    assert (job.is_finished, list((tmp_path / "jobs").glob("*/*"))) == (True, [theirs])


def test_another_programs_job_is_not_taken_for_the_latest(member, run_job, tmp_path):
    seed(tmp_path / "jobs/zebra/job.json", '{"tasks": {}}')
    run_job()
    assert existing_name(member(), None) == "job-1"


def test_a_given_name_is_honoured_or_refused_and_the_latest_job_goes_by_time(member, run_job, tmp_path):
    assert free_name(member(), " resnet ", tmp_path / "results") == "resnet"
    for name in ("resnet", "alexnet"):
        run_job(name)
    assert existing_name(member(), None) == "alexnet"
    seed(tmp_path / "results/vgg/worker-0.log")
    for name, phrase in {"ResNet": f"in {NAME}", "vgg": "results/vgg", "../up": "letters, digits"}.items():
        with pytest.raises(MaclabError, match=phrase):
            free_name(member(), name, tmp_path / "results")


def test_results_replace_only_what_was_fetched_before(run_job, tmp_path):
    job, results = run_job(), tmp_path / "results"
    theirs = [seed(results / "outputs.tar"), seed(tmp_path / "jobs/job-1/outputs.tar")]
    for name, fetch in {"worker-0.log": claim_logs, "outputs/model": bring_outputs}.items():
        taken = seed(results / name)
        with pytest.raises(MaclabError, match=f"would overwrite .*{name}"):
            fetch(job, results)
        assert taken.read_text() == "theirs"
        taken.unlink()
    assert [bring_outputs(job, results) for _ in range(2)] == [1, 1]
    assert [path.read_text() for path in (results / "outputs/model", *theirs)] == ["weights", "theirs", "theirs"]
    assert list(tmp_path.glob("jobs/*/outputs-*")) == []


def test_a_hundred_members_fit_under_a_macs_limit_of_open_files():
    nodes, all_connected = [SimpleNamespace(name=number) for number in range(100)], threading.Barrier(100)

    def connect(node):
        try:
            with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
                all_connected.wait()
        except OSError:
            all_connected.abort()
            raise

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        results, problems = on_each(nodes, connect, None)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert (len(results), problems) == (100, {})


def test_the_controller_stays_awake_for_a_job_and_no_longer(tmp_path, monkeypatch):
    noted = tmp_path / "pid"
    caffeinate = script(tmp_path / "caffeinate", f'echo $$ >"{noted}"; exec sleep 600')
    monkeypatch.setattr(awake, "CAFFEINATE", str(caffeinate))

    def is_alive(pid):
        return subprocess.run(["sh", "-c", f"kill -0 {pid}"], capture_output=True, check=False).returncode == 0

    def work(*_):
        return {"was_awake": is_alive(eventually(lambda: noted.exists() and noted.read_text()))}

    monkeypatch.setattr(MaclabAction, "run", work)
    action = type("Action", (FleetAction,), {"__init__": lambda _: None})()
    assert (action.run(), is_alive(noted.read_text())) == ({"was_awake": True}, False)


def test_the_agent_tells_a_macs_version(tmp_path, monkeypatch):
    sw_vers = script(tmp_path / "sw_vers", r"printf 'ProductName:\t\tmacOS\nProductVersion:\t\t15.4.1\n'")
    monkeypatch.setattr(job_agent, "SW_VERS", str(sw_vers))
    assert job_agent._system() == {"os": "macos", "os_version": "15.4.1"}


def macs(*hosts, macos="14.7", networks=(), tensorflow="2.19.1", device="gpu", is_protected=True):
    tasks = [task(f"worker-{n}", host, f"192.0.2.{ord(host)}") for n, host in enumerate(hosts)]
    described = {
        "cluster": {"tasks": to_json(tasks), "own": {}, "firewall_mark": "/mark", "local_networks": list(networks)},
        "system": {"os": "macos", "os_version": macos},
        "verification": {"versions": {"tensorflow": tensorflow}, "conditions": {"device": device}},
        "is_protected": is_protected,
    }
    return Cluster({}, dict.fromkeys(hosts, from_json(Member, described)), {})


@pytest.mark.parametrize(
    ("cluster", "is_detached", "phrase"),
    [
        (macs("a", "b", macos="15.0"), True, "On a, b, Local Network privacy"),
        (macs("a", "b", macos="15.4.1", networks=["192.0.2.0/24"]), True, "From macOS 15.5"),
        (macs("a", "b", macos="26.0", networks=["198.51.100.0/24"]), True, "tensorflow_cluster_local_networks"),
        (macs("a", "b", macos="15.5", networks=["192.0.2.0/24"]), True, None),
        (macs("a", "b", macos="15.5"), False, None),
        (macs("a", "a", macos="15.5"), True, None),
        (macs("a", "b"), True, None),
        (macs("a", "a", "b", tensorflow="1.8.0"), False, "share a GPU on a, and"),
        (macs("a", "a", tensorflow="1.8.0", device="cpu"), False, None),
        (macs("a", "b", tensorflow="1.8.0"), False, None),
        (macs("a", is_protected=False), False, "Login Items"),
    ],
)
def test_cautions(cluster, is_detached, phrase):
    assert [phrase in caution for caution in cautions_for(cluster, is_detached=is_detached)] == (
        [True] if phrase else []
    )


@pytest.mark.parametrize(("macos", "is_privacy"), [("15.5", True), ("14.7", False)])
def test_no_route_between_members_gets_the_remedy_for_the_callers_macos(monkeypatch, macos, is_privacy):
    monkeypatch.setattr(Proof, "_run", lambda *_: {"worker-0": Findings(problems={"worker-1": "No route to host"})})
    with pytest.raises(MaclabError, match="cannot be reached from a") as caught:
        next(Proof(macs("a", "b", macos=macos), None, 1, bool).checks())
    assert ("Local Network" in caught.value.details["diagnosis"]["remedy"]) == is_privacy


def test_a_firewall_that_closes_what_no_rule_opens_is_named():
    cluster = macs("a", "b")
    windows = {"os": "windows", "os_version": None}
    cluster.members["b"] = replace(cluster.members["b"], system=windows, is_protected=False)
    closed = "No rule of ours opens this job's ports on b. While Windows Defender Firewall is on there, the others"
    assert [caution.startswith(closed) for caution in cautions_for(cluster, is_detached=False)] == [False, True]


def test_packages_that_differ_are_named():
    cluster = macs("a", "b", "c")
    for host, packages in {"a": {"keras": "3.9"}, "b": {"keras": "3.9"}, "c": {"keras": "3.8", "tqdm": "4"}}.items():
        cluster.members[host] = replace(cluster.members[host], packages={"numpy": "2.1", **packages})
    assert cautions_for(cluster, is_detached=False) == [
        "The members' packages differ: keras (3.9 on a, b; 3.8 on c), tqdm (none on a, b; 4 on c)."
    ]


def test_a_chosen_port_is_taken_and_warned_of_unless_the_firewall_closes_it():
    def on(port, closed=()):
        cluster = macs("a")
        cluster.nodes["a"] = Node("a", Paths("", "", "", port=port), None)
        cluster.members["a"].cluster.job_ports.extend(closed)
        return cluster.on_the_chosen_ports()

    assert on(3000).members["a"].cluster.own["worker-0"]["cluster"] == {"worker": ["192.0.2.97:3000"]}
    assert "does not close port 3000 on a" in cautions_for(on(3000), is_detached=False)[0]
    assert cautions_for(on(3000, [3000]), is_detached=False) == cautions_for(on(2222), is_detached=False) == []
    with pytest.raises(MaclabError, match="cannot have port 80"):
        on(80)


def test_no_route_from_the_controller_gets_the_controllers_remedy():
    with pytest.raises(MaclabError, match="Privacy & Security > Local Network"):
        Cluster({}, {}, {"a": "ssh: connect to host a port 22: No route to host"}).require_whole()
