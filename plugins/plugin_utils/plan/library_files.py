"""NVIDIA's own files for Linux and Windows, for the old releases of CUDA that no channel has."""

from __future__ import annotations

from ...module_utils.errors import MaclabError
from ...module_utils.records.files import Package, VendorFile
from ...module_utils.records.stack import Stack
from .platforms import system_of
from .tables import Tables, agree


def library_files(tables: Tables, stack: Stack) -> list[tuple[Package, VendorFile]]:
    """Each as a lock has it, but for its hash. A cuDNN by itself needs no toolkit."""
    wanted = {"cudatoolkit": stack.cuda if stack.python or not stack.cudnn else None, "cudnn": stack.cudnn}
    files = []
    for name, version in wanted.items():
        if version and stack.cuda_from == "files":
            rows = tables[system_of(stack.platform).table("cuda_files")]
            row = next((row for row in rows if row["name"] == name and agree(row["release"], version)), None)
            if not row:
                raise MaclabError(f"No file of {name} {version} for {stack.platform} is known.")
            file = VendorFile(row["file"], None, other_names=row.get("other_names", []))
            files.append((Package(name, row["release"], file.file, ""), file))
    return files
