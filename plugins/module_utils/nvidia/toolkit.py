"""CUDA toolkits, side by side in NVIDIA's own place.

The toolkit is unpacked from the installer's payload. The installer itself would repoint /usr/local/cuda at once, and
that may move only when a generation has passed verification.
"""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from ..archives import unpack
from ..documents import DamagedDocumentError, Json, read_document, write_document
from ..errors import MaclabError
from ..job import Job, change
from ..node.apple_tools import attempt
from ..node.disk_image import attached
from ..node.tool_output import read_nvcc
from ..prefix.layout import Prefix
from ..prefix.manifest import Manifest, differences, take_manifest
from ..prefix.ownership import note_new_folders, owned, record_owned

TOOLKITS = Path("/Developer/NVIDIA")
INSTALLER_APP = "CUDAMacOSXInstaller.app"
PAYLOAD = f"{INSTALLER_APP}/Contents/Resources/payload/cuda_mac_installer_tk.tar.gz"
NEEDED_LIBRARIES = ("cudart", "cublas", "cufft", "curand")
MANIFEST_FORMAT = 1
SAMPLES = "samples"  # which people edit and build in place


def installed_toolkits() -> dict[str, str]:
    """The folder of each whole toolkit by its release, whoever installed it."""
    return {release: str(folder) for folder in sorted(TOOLKITS.glob("CUDA-*")) if (release := release_in(folder))}


def intact_toolkits(prefix: Prefix, *, rehash: bool) -> dict[str, str]:
    found = installed_toolkits().items()
    return {release: folder for release, folder in found if not toolkit_drift(prefix, Path(folder), rehash=rehash)}


def toolkit_drift(prefix: Prefix, folder: Path, *, rehash: bool) -> list[str]:
    """The samples do not count, and nor do files that were added, such as cuDNN's header."""
    if not release_in(folder):
        return [f"{folder} is gone or incomplete"]
    recorded = {name: one for name, one in recorded_files(prefix, folder).items() if not name.startswith(f"{SAMPLES}/")}
    found = take_manifest(folder, None if rehash else recorded) if recorded else {}
    return [
        f"{folder}/{line}" for line in differences(recorded, {name: found[name] for name in found.keys() & recorded})
    ]


def recorded_files(prefix: Prefix, folder: Path) -> Manifest:
    """None are on record for a toolkit that somebody else installed."""
    try:
        return dict(read_document(_manifest_path(prefix, folder), "manifest", MANIFEST_FORMAT)["files"])
    except (FileNotFoundError, DamagedDocumentError):
        return {}


def release_in(folder: Path) -> str | None:
    series = folder.name.removeprefix("CUDA-")
    if not all((folder / "lib" / f"lib{name}.dylib").exists() for name in NEEDED_LIBRARIES):
        return None
    version_file, nvcc = folder / "version.txt", folder / "bin" / "nvcc"
    if version_file.exists() and (found := re.search(r"CUDA Version (\d+(?:\.\d+)+)", version_file.read_text())):
        return found[1]
    return (read_nvcc(attempt(nvcc, "--version").stdout)["version"] if nvcc.exists() else None) or series


def is_release_of(release: str, version: str | None) -> bool:
    return version is None or f"{release}.".startswith(f"{version}.")


def provide_toolkit(job: Job, version: str) -> Json:
    series = ".".join(version.split(".")[:2])
    folder = TOOLKITS / f"CUDA-{series}"
    before = None if toolkit_drift(job.prefix, folder, rehash=True) else release_in(folder)
    if before and is_release_of(before, version):
        return {"changed": False, "path": str(folder), "release": before}
    if folder.exists() and (before or str(folder) not in owned(job.prefix, "toolkits")):
        found = f"CUDA {before}" if before else "an incomplete toolkit"
        raise MaclabError(
            f"{folder} holds {found}, which is kept, and {version} needs that folder.",
            f'Set cuda_toolkit_version: "{series}" to use it, or move it away.' if before else "Move it away.",
        )
    if job.check_mode:
        return {**change(None, version), "path": str(folder), "release": None}
    release = _install(job, folder, version)
    return {**change(None, release), "path": str(folder), "release": release}


def _manifest_path(prefix: Prefix, folder: Path) -> Path:
    return prefix.path / "manifests" / f"{folder.name}.json"


def _move_in(unpacked: Path, folder: Path) -> Manifest:
    """Into a toolkit of ours that is damaged, file by file, which spares what people have put there."""
    if not folder.exists():
        return take_manifest(unpacked.rename(folder))
    files = take_manifest(unpacked)
    for name in (name for name in files if not (name.startswith(f"{SAMPLES}/") and (folder / name).exists())):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (unpacked / name).replace(folder / name)
    return {name: entry for name, entry in take_manifest(folder, files).items() if name in files}


def _install(job: Job, folder: Path, version: str) -> str:
    image, draft = job.require_vendor_file(), TOOLKITS / ".maclab-draft"
    unpacked = draft / "Developer" / "NVIDIA" / folder.name
    shutil.rmtree(draft, ignore_errors=True)
    note_new_folders(job.prefix, TOOLKITS)
    try:
        with attached(image, job.prefix) as volume:
            if not (volume / PAYLOAD).exists():
                raise MaclabError(f"{image.name} is not the full installer of a CUDA toolkit: it has no {PAYLOAD}.")
            unpack(volume / PAYLOAD, draft, links_may_leave=True)
        release = release_in(unpacked)
        if not release or not is_release_of(release, version):
            raise MaclabError(f"{image.name} does not hold a whole CUDA {version}.")
        record_owned(job.prefix, "toolkits", {**owned(job.prefix, "toolkits"), str(folder): release})
        files = _move_in(unpacked, folder)
        write_document(_manifest_path(job.prefix, folder), {"format": MANIFEST_FORMAT, "files": files})
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return release
