"""A Python from python.org's installer, for a Mac that conda-forge has none for."""

from __future__ import annotations

import os
import plistlib
import tempfile
from pathlib import Path

from ..documents import Json
from ..errors import MaclabError
from ..node.apple_tools import install_package
from ..node.interpreter import describe_interpreter
from ..prefix.layout import Prefix
from ..prefix.ownership import note_new_folders, owned, record_owned
from ..prefix.store import stored_path

VERSIONS = Path("/Library/Frameworks/Python.framework/Versions")


def provide_python(prefix: Prefix, package: Json) -> Path:
    """The installer has one place for each series, so another release that is already there is never replaced."""
    series = package["version"].rpartition(".")[0]
    python: Path = VERSIONS / series / "bin" / f"python{series}"
    if not python.exists():
        if os.geteuid() != 0:
            raise MaclabError(f"{package['file']} needs root. Unset maclab_prefix, or set tensorflow_gpu_interpreter.")
        note_new_folders(prefix, VERSIONS)
        _install(stored_path(prefix.cache, package), series)
        record_owned(prefix, "pythons", {**owned(prefix, "pythons"), str(VERSIONS / series): package["version"]})
    found = describe_interpreter(str(python))
    if found.get("version") != package["version"]:
        raise MaclabError(
            f"{python} is not Python {package['version']}: {found.get('version') or found['problem']}",
            "It is kept. To build on it, name it in tensorflow_gpu_interpreter.",
        )
    return python


def _install(package: Path, series: str) -> None:
    """Without the part that puts this Python first on a user's PATH, where it would hide the lab's."""
    identifier = f"org.python.Python.PythonProfileChanges-{series}"
    with tempfile.NamedTemporaryFile(suffix=".plist") as choices:
        plistlib.dump([{"choiceIdentifier": identifier, "choiceAttribute": "selected", "attributeSetting": 0}], choices)
        choices.flush()
        install_package(package, "-applyChoiceChangesXML", choices.name)
