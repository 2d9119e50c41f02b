"""What a node of the queue was given, and whether it still has that. Read-only, and without root."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..cluster.firewall import Firewall
from ..generation.receipt import load_receipt
from ..node.owned_record import OwnedRecord
from ..prefix.layout import Prefix
from ..prefix.manifest import differences, take_manifest
from ..prefix.marks import start_of
from ..prefix.ownership import MODE, PROGRAM_MODE, file_drift
from ..prefix.ray_layout import STATES, RayLayout
from ..records.ray import HeldRay, RayOrder
from ..systems.current import this_system
from .folders import folder_drift
from .tokens import token_drift

SHOWN_FILES = 5


@dataclass
class RayRecord(OwnedRecord):
    SUBJECT = "ray"
    order: RayOrder | None = None
    is_whole: bool = False
    generation: int | None = None  # that the service runs
    token: str | None = None  # its digest
    token_version: int | None = None
    made_accounts: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # their SHA-256s
    programs: list[str] = field(default_factory=list)
    services: list[str] = field(default_factory=list)
    in_force: str | None = None  # a digest of the firewall's rules after the last load
    admitted: list[str] = field(default_factory=list)  # these two as in NetworkAccess
    exempted: dict[str, list[str]] = field(default_factory=dict)


def observe_ray(prefix: Prefix, *, rehash: bool, is_quick: bool) -> tuple[HeldRay, list[str]]:
    """And its drift."""
    layout, record = RayLayout(prefix.path), RayRecord.load(prefix)
    generation = layout.prefix.linked("current")
    receipt, changed = load_receipt(generation) if generation else None, []
    if generation and receipt:
        found = take_manifest(generation.path, None if rehash else receipt.files, may_hash=not is_quick)
        changed = [f"in Ray's environment, {line}" for line in differences(receipt.files, found)[:SHOWN_FILES]]
    is_whole = record.is_whole and record.generation == (generation and generation.number)
    held = HeldRay(
        order=record.order.digest if record.order and is_whole else None,
        lock=receipt.inputs.lock if receipt and not changed else None,
        token=record.token if layout.token.exists() else None,
        token_version=record.token_version,
        version=receipt.verification["versions"]["ray"] if receipt and receipt.verification else None,
        head=record.order.config.head if record.order else "",
        state=keeper_state(layout),
    )
    return held, [*changed, *_service_drift(layout, record)]


def keeper_state(layout: RayLayout) -> str:
    """The service's account writes it, so only our own words count."""
    return next((state for state in STATES if start_of(layout.state) == state.encode()), "")


def ray_firewall_drift(prefix: Prefix) -> list[str]:
    record = RayRecord.load(prefix)
    lines = Firewall(RayLayout(prefix.path)).drift(record.in_force) if record.order else []
    return [f"for the queue, {line}" for line in lines]


def _service_drift(layout: RayLayout, record: RayRecord) -> list[str]:
    if not record.order or not record.is_whole:
        return []
    lines = [*token_drift(layout, record.order), *folder_drift(layout, record.order)]
    for path, sha256 in record.files.items():
        lines += file_drift({path: sha256}, PROGRAM_MODE if path in record.programs else MODE)
    if manager := this_system().service_manager():
        lines += filter(
            None, (manager.trouble_with(name, runs_once=name != layout.service) for name in record.services)
        )
    if not layout.firewall_mark.exists():
        lines.append("the queue's firewall rules are not loaded")
    return lines
