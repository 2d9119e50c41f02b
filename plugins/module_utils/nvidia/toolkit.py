"""CUDA toolkits, side by side in NVIDIA's own place.

The toolkit is unpacked from the installer's payload. The installer itself would repoint /usr/local/cuda at once, and
that may move only when a generation has passed verification.
"""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from ..archives import unpack
from ..documents import Json
from ..errors import MaclabError
from ..job import Job, change
from ..node.apple_tools import attempt
from ..node.ownership import owned, record_owned
from ..node.tool_output import read_nvcc
from .disk_image import attached

TOOLKITS = Path("/Developer/NVIDIA")
INSTALLER_APP = "CUDAMacOSXInstaller.app"
PAYLOAD = f"{INSTALLER_APP}/Contents/Resources/payload/cuda_mac_installer_tk.tar.gz"
NEEDED_LIBRARIES = ("cudart", "cublas", "cufft", "curand")


def installed_toolkits() -> dict[str, str]:
    """The folder of each whole toolkit by its release, whoever installed it."""
    return {release: str(folder) for folder in sorted(TOOLKITS.glob("CUDA-*")) if (release := release_in(folder))}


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
    before = release_in(folder)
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


def _install(job: Job, folder: Path, version: str) -> str:
    image, draft = job.require_vendor_file(), TOOLKITS / ".maclab-draft"
    unpacked = draft / "Developer" / "NVIDIA" / folder.name
    shutil.rmtree(draft, ignore_errors=True)
    try:
        with attached(image, job.prefix) as volume:
            if not (volume / PAYLOAD).exists():
                raise MaclabError(f"{image.name} is not the full installer of a CUDA toolkit: it has no {PAYLOAD}.")
            unpack(volume / PAYLOAD, draft, links_may_leave=True)
        release = release_in(unpacked)
        if not release or not is_release_of(release, version):
            raise MaclabError(f"{image.name} does not hold a whole CUDA {version}.")
        record_owned(job.prefix, "toolkits", {**owned(job.prefix, "toolkits"), str(folder): release})
        shutil.rmtree(folder, ignore_errors=True)  # ours, and damaged
        unpacked.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return release
