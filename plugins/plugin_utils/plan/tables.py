"""The compatibility tables, with the operator's own rows."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from ansible.module_utils.common.yaml import yaml_load
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ...module_utils.records.versions import series as series
from ...module_utils.records.versions import series_name as series_name

DATA = Path(__file__).parents[1] / "data"
FILES = ("stacks.yml", "nvidia.yml", "recipes.yml", "linux.yml", "windows.yml")
# The tables that the operator may extend: the keys that identify a row, and the others that a new row needs.
OPEN_TABLES = {
    "rows": ((), ("backend", "platform", "min_os", "tensorflow", "python")),
    "gpus": (("name",), ()),
    "toolkits": (("release",), ("url", "driver")),
    "cuda_drivers": (("release",), ("url", "macos", "at_least")),
    "cudnn": (("cuda", "release"), ("url",)),
    "web_drivers": (("build",), ("release",)),
    "python_packages": (("release",), ("url",)),
    "windows_drivers": (("url",), ("release",)),
}
VERSION_KEYS = ("tensorflow", "python", "metal", "cuda", "cudnn")
RANGE_KEYS = {"gpus": ("capability",), "toolkits": ("macos", "capability"), "cuda_drivers": ("macos",)}


@dataclass(frozen=True)
class Candidate:
    backend: str
    platform: str
    tensorflow: str
    python: str
    min_os: str
    basis: str = "operator"
    distribution: str = "tensorflow"
    metal: str | None = None
    cuda: str | None = None
    cudnn: str | None = None
    capability: str | None = None
    wheel: str | None = None
    unverified: list[str] = field(default_factory=list)
    caveat: str | None = None
    cuda_from: str | None = None
    links_the_driver: bool = False
    code: list[str] = field(default_factory=list)
    ptx: list[str] = field(default_factory=list)


@cache
def _tables_in(file: str) -> dict[str, Any]:
    return dict(yaml_load((DATA / file).read_bytes()))


class Tables:
    """An operator's row comes first. One with the identity of ours overrides only the keys that it gives."""

    def __init__(self, additions: Json | None = None) -> None:
        self._extended: dict[str, list[Json]] = {}
        for name, rows in (additions or {}).items():
            if name not in OPEN_TABLES or not isinstance(rows, list):
                raise MaclabError(f"maclab_tables has {name}. It takes lists of rows for {', '.join(OPEN_TABLES)}.")
            for row in reversed(rows):
                self._add(name, row)

    def __getitem__(self, name: str) -> Any:
        """A file is read only when one of its tables is needed."""
        return self._extended.get(name) or next(tables[name] for tables in map(_tables_in, FILES) if name in tables)

    def candidates(self, backend: str, platform: str) -> list[Candidate]:
        """In order of preference."""
        rows = (row for row in self["rows"] if (row["backend"], row["platform"]) == (backend, platform))
        return [candidate for row in rows for candidate in expand(row)]

    def rules_for(self, name: str, tensorflow: str) -> list[Json]:
        return [rule for rule in self[name] if within(tensorflow, rule["tensorflow"])]

    def _add(self, name: str, row: Any) -> None:
        identity, required = OPEN_TABLES[name]
        try:
            same = [ours for ours in self[name] if identity and all(ours[key] == row[key] for key in identity)]
            rules, named = self["own_rows"], {**row}.get("backend")
            backend = rules.get(f"{named} on {row.get('platform')}") or rules.get(named, {})
            merged = {**(same[0] if same else backend.get("defaults", {})), **row}
            _check_row(name, merged, (*required, *backend.get("needs", ())))
        except (KeyError, TypeError, ValueError) as error:
            problem = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise MaclabError(f"maclab_tables has a row for {name} that cannot be used: {problem}.") from error
        self._extended[name] = [merged, *(ours for ours in self[name] if ours not in same)]


def expand(row: Json) -> list[Candidate]:
    choices = {key: _listed(row[key]) for key in VERSION_KEYS if key in row}
    row = {**row, **{key: _listed(row[key]) for key in ("code", "ptx") if key in row}}
    return [Candidate(**row | dict(zip(choices, chosen, strict=True))) for chosen in product(*choices.values())]


def within(version: str, wanted: str) -> bool:
    return Version(version).base_version in SpecifierSet(wanted)


def agree(one: str, other: str) -> bool:
    """Whether two versions are the same as far as both go, as 8.0 and 8.0.61 are."""
    return all(left == right for left, right in zip(Version(one).release, Version(other).release, strict=False))


def _check_row(name: str, row: Json, required: tuple[str, ...]) -> None:
    if missing := [key for key in required if key not in row]:
        raise KeyError(missing[0])
    for key, value in row.items():
        if any(type(item) is not bool and isinstance(item, int | float) for item in _listed(value)):
            raise ValueError(f"{key} is a number, and must be quoted")
        if key in RANGE_KEYS.get(name, ()):
            SpecifierSet(value)
        elif key in (*VERSION_KEYS, "min_os", "capability", "code", "ptx", "driver", "at_least") or (
            key == "release" and name != "web_drivers"
        ):
            for version in _listed(value):
                Version(version)
    if row.get("cuda_from") not in (None, "wheels", "conda", "files"):
        raise ValueError("cuda_from must be wheels, conda or files")
    if name == "rows":
        expand(row)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
