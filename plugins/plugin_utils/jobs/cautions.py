"""What the operator should know before a job starts."""

from __future__ import annotations

from collections import defaultdict
from ipaddress import ip_address, ip_network

from ...module_utils.systems.current import why_services_are_off
from ...module_utils.systems.mac_privacy import FIRST_WITH_EXEMPTIONS, FIRST_WITH_PRIVACY
from ..plan.platforms import SYSTEMS
from ..plan.tables import series
from .cluster import Cluster

OF_A_BACK_END = ("nvidia-", "nvidia_", "tensorflow-metal", "tensorflow_metal")  # these must differ in a mixed cluster
SHOWN_PACKAGES = 20
SURELY_READS_GROWTH_VARIABLE = (1, 14)  # 1.8 does not


def cautions_for(cluster: Cluster, *, is_detached: bool) -> list[str]:
    found = [open_ports(cluster), _closed_ports(cluster), _other_packages(cluster), _shared_gpus(cluster)]
    found.append(_lost_networks(cluster) if is_detached else None)
    return [caution for caution in found if caution]


def open_ports(cluster: Cluster) -> str | None:
    """A warning, if any port that a job opens is open to others."""
    exposed = {name: one for name, one in cluster.members.items() if not one.is_protected}
    if not exposed:
        return _chosen_ports(cluster)
    sentences = [
        f"No firewall guards the cluster's ports on {', '.join(exposed)}.",
        "While this runs, whoever reaches them can run code there as you.",
    ]
    unloaded = [name for name, one in exposed.items() if one.cluster.firewall_mark]
    if unloaded:
        sentences.append(f"The rules were not loaded at the last start of {', '.join(unloaded)}: run gpu_mac.yml.")
    sentences += sorted({why_services_are_off(exposed[name].system["os"]) for name in unloaded} - {""})
    return " ".join(sentences)


def _closed_ports(cluster: Cluster) -> str | None:
    chosen = {port.rpartition(" on ")[2] for port in cluster.open_ports}
    closed = {
        name: firewall
        for name, one in cluster.members.items()
        if (firewall := SYSTEMS[one.system["os"]].closing_firewall) and (name in chosen or not one.is_protected)
    }
    if not closed or len(cluster.members) == 1:
        return None
    return (
        f"No rule of ours opens this job's ports on {', '.join(closed)}. While "
        f"{' or '.join(sorted(set(closed.values())))} is on there, the others cannot reach them, and the job waits "
        "for ever."
    )


def _chosen_ports(cluster: Cluster) -> str | None:
    if not cluster.open_ports:
        return None
    return (
        f"The firewall does not close port {', '.join(cluster.open_ports)}. While this runs, whoever reaches it can "
        "run code there as you. List it in tensorflow_cluster_job_ports, and run gpu_mac.yml."
    )


def _other_packages(cluster: Cluster) -> str | None:
    differing = []
    for package in sorted({package for member in cluster.members.values() for package in member.packages}):
        if package.startswith(OF_A_BACK_END):
            continue
        hosts = defaultdict(list)
        for name, member in cluster.members.items():
            hosts[member.packages.get(package, "none")].append(name)
        if len(hosts) > 1:
            versions = "; ".join(f"{version} on {', '.join(names)}" for version, names in hosts.items())
            differing.append(f"{package} ({versions})")
    more = f" and {len(differing) - SHOWN_PACKAGES} more" if len(differing) > SHOWN_PACKAGES else ""
    return f"The members' packages differ: {', '.join(differing[:SHOWN_PACKAGES])}{more}." if differing else None


def _shared_gpus(cluster: Cluster) -> str | None:
    sharing = [task for task in cluster.tasks if cluster.shares_its_machine(task) and cluster.device_of(task) == "gpu"]
    if not sharing or series(cluster.tensorflow) >= SURELY_READS_GROWTH_VARIABLE:
        return None
    return (
        f"Tasks share a GPU on {', '.join(dict.fromkeys(task.host for task in sharing))}, and with TensorFlow "
        f"{cluster.tensorflow} the first may take all of its memory. Set gpu_options.allow_growth in the config of "
        "the script's first server or session, before anything lists the devices."
    )


def _lost_networks(cluster: Cluster) -> str | None:
    """Local Network privacy exempts what SSH starts only for as long as that login lasts."""
    cut_off = [name for name in cluster.members if _loses_its_peers(cluster, name)]
    if not cut_off:
        return None
    return (
        f"On {', '.join(cut_off)}, Local Network privacy may cut a detached job off from the other members, with "
        "'No route to host', once its SSH login has ended. From macOS 15.5, list the members' subnet in "
        "tensorflow_cluster_local_networks, run gpu_mac.yml and restart the Mac. Or run the job without detaching."
    )


def _loses_its_peers(cluster: Cluster, host: str) -> bool:
    member = cluster.members[host]
    macos = tuple(map(int, (member.system["os_version"] or "0").split(".")))
    if macos < FIRST_WITH_PRIVACY:
        return False
    exempt = [ip_network(one) for one in member.cluster.local_networks] if macos >= FIRST_WITH_EXEMPTIONS else []
    own = {task.address for task in cluster.tasks if task.host == host}
    peers = [ip_address(task.address) for task in cluster.tasks if task.address not in own]
    return any(not peer.is_loopback and not any(peer in network for network in exempt) for peer in peers)
