"""What a member was given, and whether it still has that. Read-only, and without root."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..documents import digest_of
from ..node.owned_record import OwnedRecord
from ..prefix.layout import Generation, Prefix
from ..prefix.ownership import MODE, PROGRAM_MODE, file_drift
from .firewall import Firewall
from .layout import ClusterLayout
from .order import Order


@dataclass
class ClusterRecord(OwnedRecord):
    SUBJECT = "cluster"
    digest: str | None = None  # of the order; None until all is set up
    order: Order | None = None
    as_root: bool = False
    generation: int | None = None  # that its servers run, or that the application firewall admits
    cures: str | None = None  # a digest of those that the servers started with
    files: dict[str, str] = field(default_factory=dict)  # their SHA-256s
    programs: list[str] = field(default_factory=list)
    services: list[str] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)  # the services that keep running
    has_firewall: bool = False
    in_force: str | None = None  # a digest of its rules after the last load
    admitted: list[str] = field(default_factory=list)  # these two as in NetworkAccess
    exempted: dict[str, list[str]] = field(default_factory=dict)


def digest_of_cures(generation: Generation) -> str:
    """A server keeps those that it started with, and a generation may gain one while it is current."""
    cures = sorted(generation.environment.glob("lib/python*/site-packages/_maclab_cure_*.py"))
    return digest_of([path.read_text(encoding="utf-8") for path in cures])


def firewall_drift(prefix: Prefix) -> list[str]:
    record = ClusterRecord.load(prefix)
    return Firewall(ClusterLayout(prefix)).drift(record.in_force) if record.has_firewall else []


def member_drift(prefix: Prefix) -> dict[str, list[str]]:
    record, layout, current = ClusterRecord.load(prefix), ClusterLayout(prefix), prefix.linked("current")
    manager = layout.manager(as_root=record.as_root)
    lines = []
    for path, sha256 in record.files.items():
        lines += file_drift({path: sha256}, PROGRAM_MODE if path in record.programs else MODE)
    troubles = (manager.trouble_with(name, runs_once=name not in record.standing) for name in record.services)
    lines += filter(None, troubles)
    firewall = [line for line in lines if "firewall" in line.rpartition("/")[2]]
    services = [line for line in lines if line not in firewall]
    if not record.digest:
        services.append("the cluster's set-up was cut short")
    if (record.admitted or (record.order and record.order.servers)) and record.generation != (
        current and current.number
    ):
        services.append(f"the cluster is set up for generation {record.generation}")
    elif current and record.cures not in (None, digest_of_cures(current)):
        services.append("the standing servers were started before the latest cure")
    if record.has_firewall and not layout.firewall_mark.exists():
        firewall.append("the rules are not loaded")
    elif record.has_firewall and Firewall(layout).filter.outlasts_a_restart:
        firewall += firewall_drift(prefix)
    return {"services": services, "firewall": firewall}
