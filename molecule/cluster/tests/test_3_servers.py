"""Standing servers of TensorFlow 1.1, on a stand-in Mac and on Linux. In order."""

import contextlib
import os
import plistlib
import signal
from pathlib import Path

import pytest

from harness import eventually
from testhosts.lab import ipv6_of

SERVER, NOBODY = r"^\S+/env/bin/python \S+tensorflow_server", 65534


@pytest.fixture
def old(cluster):
    return cluster("old")


@pytest.fixture
def connects(lab):
    return lambda source, address, port=2322: lab.host(source).run(f"exec 3<>/dev/tcp/{address}/{port}").rc == 0


def servers(lab):
    return [pid for name in ("mac", "linux") for pid in lab.processes(name, SERVER)]


def test_servers_start_without_privileges_and_add(lab, old):
    lab.nft("linux", "add table inet theirs")
    assert old.provision().status == 0
    assert [Path("/proc", str(pid)).stat().st_uid for pid in servers(lab)] == [NOBODY] * 2
    found = old.check()
    assert found["addition"].endswith("= 1, on /job:worker/task:0/cpu:0, through the standing servers")
    assert (found["firewall"], found["all_reduce"]) == (
        "loaded on every member since its last start",
        "it needs TensorFlow 2",
    )


def test_the_mac_has_its_daemons_its_anchor_and_its_exemptions(lab):
    mac = lab.files("mac")
    state, daemon = mac / ".stand-in/state", mac / "Library/LaunchDaemons/maclab.tensorflow.worker-0.plist"
    assert plistlib.loads(daemon.read_bytes())["ProcessType"] == "Interactive"
    rules = (state / "pf.anchor.100.maclab").read_text()
    assert rules.endswith("block return in quick proto { tcp, udp } from any to any port { 2222, 2322 }\n")
    assert len(list(state.glob("pf.token.*"))) == 1
    assert (state / "admitted.python3.6").read_text() == "/opt/maclab/generations/1/python/bin/python3.6\n"
    assert "198.18.0.0/15" in (state / "defaults.AllowedEthernetLocalNetworkAddresses").read_text()
    assert lab.processes("mac", "caffeinate -i -s")


def test_members_and_listed_clients_connect_and_nobody_else_and_no_server_restarts_for_that(lab, old, connects):
    ipv4, ipv6, before = lab.address("linux"), ipv6_of(lab.address("linux")), servers(lab)
    assert [connects("two", ipv4), connects("two", ipv6), connects("two", ipv4, 22)] == [False, False, True]
    assert lab.host("mac").run(f"bash -c 'exec 3<>/dev/tcp/{ipv4}/2322'").rc == 0

    clients = [ipv6_of(lab.address("two"))]
    assert lab.role("old", "tensorflow_cluster", *old.options, tensorflow_cluster_clients=clients).status == 0
    assert [connects("two", ipv4), connects("two", ipv6), connects("one", ipv6)] == [False, True, False]
    assert (servers(lab), "theirs" in lab.nft("linux", "list tables")) == (before, True)


def test_a_hung_server_and_a_blocked_port_are_named(lab, old):
    (hung,) = lab.processes("mac", SERVER)
    os.kill(hung, signal.SIGSTOP)
    lab.nft(
        "linux",
        "add chain inet theirs in { type filter hook input priority 0; }; add rule inet theirs in tcp dport 2222 drop",
    )
    found = old.check()["pairs"]
    lab.nft("linux", "flush table inet theirs")
    os.kill(hung, signal.SIGKILL)
    assert f"worker-0 on mac ({lab.address('mac')} port 2322) cannot be reached from mac, linux: it accepts" in found
    assert f"worker-1 on linux ({lab.address('linux')} port 2222) cannot be reached from mac: no answer" in found


def test_after_a_crash_and_after_a_restart_the_mac_serves_again_behind_its_firewall(lab, connects):
    assert eventually(lambda: connects("linux", lab.address("mac")))
    before = lab.processes("mac", SERVER)
    with contextlib.suppress(RuntimeError):
        lab.host("mac").run("sudo /sbin/shutdown -r now")
    assert eventually(lambda: lab.processes("mac", SERVER) not in ([], before))
    assert (lab.files("mac") / ".stand-in/state/pf.anchor.100.maclab").exists()
    assert "ended with status -9" in (lab.files("mac") / "opt/maclab/logs/worker-0.log").read_text()


def test_without_a_firewall_servers_need_the_waiver_and_new_ports_restart_them(lab, old, connects):
    unprotected = {"tensorflow_cluster_firewall": False, "tensorflow_cluster_server_port": 2400}
    assert "set tensorflow_cluster_allow_unprotected: true" in old.provision(**unprotected).hosts["linux"]["problem"]
    assert old.provision(**unprotected, tensorflow_cluster_allow_unprotected=True).status == 0
    assert [connects("two", lab.address(name), port) for name in ("mac", "linux") for port in (2322, 2400)] == [
        False,
        True,
    ] * 2
    assert list(lab.files("mac").glob(".stand-in/state/pf.*")) == []


def test_without_servers_the_addition_uses_the_jobs_ports_and_a_dead_member_is_named(lab, old):
    assert old.provision(tensorflow_cluster_servers=False, tensorflow_cluster_firewall=False).status == 0
    found = old.check()
    assert found["addition"].endswith("= 1, on /job:worker/task:0/cpu:0")
    assert found["firewall"].startswith("No firewall guards the cluster's ports on mac, linux.")
    assert old.check(ansible_port="{{ 1 if inventory_hostname == 'linux' else 22 }}")["members"].startswith("linux: ")


def test_a_host_that_leaves_the_cluster_keeps_nothing_of_it(lab):
    assert lab.play("old").status == 0
    mac = lab.files("mac")
    assert [
        *mac.glob("Library/LaunchDaemons/*"),
        *mac.glob("opt/maclab/cluster"),
        *mac.glob(".stand-in/state/defaults*"),
    ] == []
    assert (servers(lab), lab.processes("mac", "caffeinate -i -s"), lab.nft("linux", "list tables")) == (
        [],
        [],
        "table inet theirs\n",
    )
