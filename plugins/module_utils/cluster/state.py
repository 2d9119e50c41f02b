"""Whether a member still has what it was given. Read-only, and without root."""

from __future__ import annotations

from ..prefix.layout import Prefix
from ..prefix.ownership import file_drift, owned
from .firewall import Firewall
from .layout import ClusterLayout


def cluster_state(prefix: Prefix) -> str | None:
    """The digest of its order, "drift", or None if it is no member."""
    record = owned(prefix, "cluster")
    if not record:
        return None
    return "drift" if any(cluster_drift(prefix).values()) else str(record["digest"])


def firewall_drift(prefix: Prefix) -> list[str]:
    record = owned(prefix, "cluster")
    return Firewall(ClusterLayout(prefix)).drift(record.get("in_force")) if record.get("has_firewall") else []


def cluster_drift(prefix: Prefix) -> dict[str, list[str]]:
    record, layout, current = owned(prefix, "cluster"), ClusterLayout(prefix), prefix.linked("current")
    if not record:
        return {}
    manager, changed = layout.manager(as_root=record["as_root"]), file_drift(record["files"])
    firewall = [line for line in changed if "firewall." in line.rpartition("/")[2]]
    services = [line for line in changed if line not in firewall]
    services += [f"{name} is not running" for name in record["standing"] if not manager.is_running(name)]
    services += ["the cluster's set-up was cut short"] * (not record.get("digest"))
    if record["generation"] != (current and current.number):
        services.append(f"the cluster is set up for generation {record['generation']}")
    firewall += ["the rules are not loaded"] * (record["has_firewall"] and not layout.firewall_mark.exists())
    return {"services": services, "firewall": firewall}
