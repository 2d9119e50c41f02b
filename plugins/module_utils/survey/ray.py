"""What a node holds of the lab's queue."""

from __future__ import annotations

from ..prefix.layout import Prefix
from ..prefix.ownership import owned
from ..records.ray import HeldRay


def held_ray(prefix: Prefix, *, rehash: bool, is_quick: bool) -> tuple[HeldRay | None, list[str]]:
    """And its drift."""
    if not owned(prefix, "ray"):
        return None, []
    from ..ray_node.state import observe_ray  # only a node of the queue pays for the import

    return observe_ray(prefix, rehash=rehash, is_quick=is_quick)
