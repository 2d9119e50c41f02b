"""The compatibility tables, as candidates for a stack."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from ...module_utils.documents import Json

TABLES = Path(__file__).parents[1] / "data" / "stacks.yml"


@dataclass(frozen=True)
class Candidate:
    backend: str
    platform: str
    tensorflow: str
    python: str
    min_os: str
    basis: str
    distribution: str = "tensorflow"
    metal: str | None = None
    caveat: str | None = None


@cache
def tables() -> Json:
    loaded: Json = yaml.safe_load(TABLES.read_bytes())
    return loaded


@cache
def all_candidates() -> list[Candidate]:
    """In order of preference."""
    return [
        Candidate(**{**row, "tensorflow": tensorflow, "python": python})
        for row in tables()["rows"]
        for tensorflow in row["tensorflow"]
        for python in row["python"]
    ]


def candidates(backend: str, platform: str) -> list[Candidate]:
    return [found for found in all_candidates() if (found.backend, found.platform) == (backend, platform)]


def rules_for(table: str, tensorflow: str) -> list[Json]:
    release = Version(tensorflow).base_version
    return [rule for rule in tables()[table] if release in SpecifierSet(rule["tensorflow"])]


def series(version: str) -> tuple[int, ...]:
    return Version(version).release[:2]


def series_name(version: str) -> str:
    return ".".join(map(str, series(version)))
