"""For the people at the Mac: Jupyter's kernel, and the script that makes an environment of their own."""

from __future__ import annotations

import inspect
from contextlib import suppress
from pathlib import Path

from ..documents import Json, render_document
from ..files import replacing
from ..job import Job, change
from ..node.apple_tools import is_mac
from ..prefix.layout import Prefix
from ..prefix.ownership import file_drift, hashes_of, holds, note_new_folders, owned, record_owned
from ..scripts import own_environment
from .cuda_links import CUDA_HOME

SYSTEM_KERNELS = Path("/usr/local/share/jupyter/kernels")


def user_tool_inputs(prefix: Prefix) -> Json | None:
    return owned(prefix, "user_tools").get("inputs")


def user_tool_drift(prefix: Prefix) -> list[str]:
    return file_drift(owned(prefix, "user_tools").get("files", {}))


def provide_user_tools(job: Job, *, system_wide: bool, jupyter: bool | None) -> Json:
    """If `jupyter` is None, it stays as it was asked for last."""
    jupyter = (user_tool_inputs(job.prefix) or {}).get("jupyter", False) if jupyter is None else jupyter
    files, current = {job.prefix.path / "own_environment.py": inspect.getsource(own_environment)}, job.prefix.current
    # A generation that was rolled back to may be from before Jupyter.
    if jupyter and (job.check_mode or any(current.glob("env/lib/python*/site-packages/ipykernel"))):
        files[_kernels(system_wide=system_wide) / job.prefix.label / "kernel.json"] = _kernel(current)
    return _apply(job, files, {"inputs": {"jupyter": jupyter}, "files": hashes_of(files)})


def remove_user_tools(job: Job) -> Json:
    return _apply(job, {}, {})


def _kernel(current: Path) -> str:
    """The launcher sets the variables for libraries itself, after the last shell that could lose them."""
    return render_document(
        {
            "display_name": "TensorFlow (lab)",
            "language": "python",
            "argv": [str(current / "bin/python"), "-m", "ipykernel_launcher", "-f", "{connection_file}"],
            "env": {"CUDA_HOME": str(CUDA_HOME)} if (current / "cuda").exists() else {},
        }
    )


def _kernels(*, system_wide: bool) -> Path:
    own = Path.home() / ("Library/Jupyter/kernels" if is_mac() else ".local/share/jupyter/kernels")
    return SYSTEM_KERNELS if system_wide else own


def _apply(job: Job, files: dict[Path, str], record: Json) -> Json:
    earlier = map(Path, owned(job.prefix, "user_tools").get("files", {}))
    leaving = [path for path in earlier if path not in files and path.exists()]
    coming = [path for path, text in files.items() if not holds(path, text)]
    if not job.check_mode:
        for path in leaving:
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()
        note_new_folders(job.prefix, *(path.parent for path in coming))
        record_owned(job.prefix, "user_tools", record)
        for path in coming:
            with replacing(path) as draft:
                draft.write_text(files[path], encoding="utf-8")
    return change("\n".join(map(str, leaving)), "\n".join(map(str, coming)))
