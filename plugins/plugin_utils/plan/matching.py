"""Compare pins with candidates: which fit, why the others do not, and which is nearest."""

from __future__ import annotations

from collections.abc import Iterable

from packaging.version import Version

from ...module_utils.documents import Json
from .hardware import os_name
from .pins import VARIABLES
from .tables import Candidate, rules_for, series, series_name

# In the order in which they narrow the choice.
TITLES = {"tensorflow": "TensorFlow", "python": "Python", "metal": "tensorflow-metal"}


def accepts(candidate: Candidate, key: str, pinned: str) -> bool:
    """TensorFlow and Python are judged by series; the plugin by release."""
    offered = getattr(candidate, key)
    if offered is None:
        return True
    wanted = Version(pinned).release if key == "metal" else series(pinned)
    return Version(offered).release[: len(wanted)] == wanted


def runs_on(candidate: Candidate, node: Json) -> bool:
    return Version(node["os_version"]) >= Version(candidate.min_os)


def narrow(offered: list[Candidate], versions: dict[str, str]) -> tuple[list[Candidate], list[str]]:
    """Apply each pin that can be met. Return what is left, and a reason for each that cannot."""
    reasons = []
    met = []
    for key in (key for key in TITLES if key in versions):
        fitting = [candidate for candidate in offered if accepts(candidate, key, versions[key])]
        if fitting:
            offered = fitting
            met.append(f"{TITLES[key]} {versions[key]}")
        else:
            reasons.extend(_why_not(offered, key, versions[key], met))
    return offered, reasons


def too_old(candidate: Candidate, node: Json) -> str:
    plugin = f" with tensorflow-metal {candidate.metal}" if candidate.metal else ""
    return (
        f"{os_name(node)} {node['os_version']} is too old: "
        f"TensorFlow {candidate.tensorflow}{plugin} needs {candidate.min_os} or later."
    )


def nearest_settings(offered: list[Candidate], versions: dict[str, str], node: Json) -> dict[str, str] | None:
    """The fewest and smallest changes of pins that give a stack which runs on the node. None if there is none."""

    def changes(candidate: Candidate) -> dict[str, str]:
        pins = {key: versions[key] for key in TITLES if key in versions}
        changed = {key: getattr(candidate, key) for key in pins if not accepts(candidate, key, pins[key])}
        # What is unpinned takes the first row that fits, which may need a later OS: then it has to be pinned too.
        for key in TITLES:
            if runs_on(narrow(offered, pins | changed)[0][0], node):
                break
            if key not in pins and getattr(candidate, key):
                changed[key] = getattr(candidate, key)
        return changed

    def distance(candidate: Candidate) -> tuple[int, ...]:
        pinned = [key for key in ("tensorflow", "python") if key in versions]
        return tuple(abs(_ordinal(getattr(candidate, key)) - _ordinal(versions[key])) for key in pinned)

    working = [candidate for candidate in offered if runs_on(candidate, node)]
    return {VARIABLES[key]: f'"{to}"' for key, to in changes(min(working, key=distance)).items()} if working else None


def _why_not(offered: list[Candidate], key: str, pinned: str, met: list[str]) -> list[str]:
    backend, platform = offered[0].backend, offered[0].platform
    known = _listed(
        getattr(candidate, key) if key == "metal" else series_name(getattr(candidate, key)) for candidate in offered
    )
    if key != "tensorflow":
        subject = " on ".join(met) or f"the {backend} back end"
        return [f"{TITLES[key]} {pinned} does not work with {subject}, which takes {known}."]
    gaps = [gap["why"] for gap in rules_for("gaps", pinned) if gap["backend"] == backend]
    problem = "has no known build for this host" if backend == "cpu" else "cannot use this Mac's GPU"
    return [f"TensorFlow {pinned} {problem}.", *(gaps or [f"On {platform} the {backend} back end has {known}."])]


def _listed(versions: Iterable[str]) -> str:
    return ", ".join(sorted(set(versions), key=Version))


def _ordinal(version: str) -> int:
    major, minor = (*series(version), 0)[:2]
    return major * 1000 + minor
