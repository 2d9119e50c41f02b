"""A Python from python.org's installer, for a Mac that conda-forge has none for."""

from __future__ import annotations

import os
from pathlib import Path

from ..documents import Json
from ..errors import MaclabError
from ..node.apple_tools import install_package
from ..node.interpreter import describe_interpreter
from ..node.ownership import owned, record_owned
from .layout import Prefix
from .store import stored_path

VERSIONS = Path("/Library/Frameworks/Python.framework/Versions")


def provide_python(prefix: Prefix, package: Json) -> Path:
    """The installer has one place for each series, so another release that is already there is never replaced."""
    series = package["version"].rpartition(".")[0]
    python: Path = VERSIONS / series / "bin" / f"python{series}"
    if not python.exists():
        if os.geteuid() != 0:
            raise MaclabError(f"{package['file']} needs root. Unset maclab_prefix, or set tensorflow_gpu_interpreter.")
        install_package(stored_path(prefix.cache, package))
        record_owned(prefix, "pythons", {**owned(prefix, "pythons"), str(VERSIONS / series): package["version"]})
    found = describe_interpreter(str(python))
    if found.get("version") != package["version"]:
        raise MaclabError(
            f"{python} is not Python {package['version']}: {found.get('version') or found['problem']}",
            "It is kept. To build on it, name it in tensorflow_gpu_interpreter.",
        )
    return python
