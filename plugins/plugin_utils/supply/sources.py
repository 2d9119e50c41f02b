"""Where the controller gets files from."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ..secrets import check_address
from .cache import Cache

OPTIONS: Json = {
    "cache_dir": {"type": "path", "required": True},
    "index_url": {"type": "str"},
    "conda_channel": {"type": "str"},
    "proxy_url": {"type": "str"},
    "vendor_dir": {"type": "path"},
    "vendor_mirror": {"type": "str"},
    "accept_nvidia_license": {"type": "bool"},
    "offline": {"type": "bool"},
    "search_dirs": {"type": "list", "elements": "path"},
}
INDEX_VARIABLES = ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL")


@dataclass(frozen=True)
class Sources:
    cache_dir: str
    index_url: str | None = None  # None for the clients' default
    conda_channel: str = "conda-forge"
    proxy_url: str | None = None
    vendor_dir: str = "vendor"
    vendor_mirror: str | None = None
    accept_nvidia_license: bool = False
    offline: bool = False
    search_dirs: list[str] = field(default_factory=lambda: ["."])  # for a wheel with a relative path

    @classmethod
    def from_options(cls, options: Json) -> Sources:
        given = {key: value for key, value in options.items() if value}
        from_environment = next(filter(None, map(os.environ.get, INDEX_VARIABLES)), None)
        index_url = given.get("index_url", from_environment)
        if index_url and not index_url.startswith(("http://", "https://")):
            raise MaclabError("maclab_index_url must be an http:// or https:// address.")
        for address in (index_url, *map(given.get, ("conda_channel", "proxy_url", "vendor_mirror"))):
            check_address(address or "")
        return cls(
            **{
                **given,
                "cache_dir": os.path.abspath(given["cache_dir"]),
                "vendor_dir": os.path.abspath(given.get("vendor_dir", cls.vendor_dir)),
                "index_url": index_url,
                "search_dirs": [os.path.abspath(folder) for folder in [*given.get("search_dirs", []), "."]],
            }
        )

    @property
    def cache(self) -> Cache:
        return Cache(Path(self.cache_dir))

    def find(self, path: str) -> Path:
        places = list(dict.fromkeys(Path(folder, os.path.expanduser(path)) for folder in self.search_dirs))
        found = next((place for place in places if place.is_file()), None)
        if not found:
            raise MaclabError(f"The controller has no file {' or '.join(map(os.path.realpath, places))}.")
        return found
