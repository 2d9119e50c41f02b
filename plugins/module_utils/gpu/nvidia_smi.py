"""NVIDIA GPUs on Linux, from nvidia-smi."""

from __future__ import annotations

import csv
import re

from ..errors import MaclabError
from ..process import output_of
from .model import Gpu, device_id_in, mebibytes_in

FIELDS = "name,memory.total,pci.device_id"


def query_nvidia_smi(program: str, timeout: float) -> list[Gpu]:
    try:
        table = output_of([program, f"--query-gpu={FIELDS},compute_cap", "--format=csv"], timeout)
    except MaclabError as error:
        if "not a valid field" not in str(error):
            raise
        # The 470 drivers and older ones do not know compute_cap.
        table = output_of([program, f"--query-gpu={FIELDS}", "--format=csv"], timeout)
    return gpus_from_csv(table)


def is_csv(text: str) -> bool:
    header = text.lstrip().partition("\n")[0]
    return "," in header and "name" in map(_column_name, header.split(","))


def gpus_from_csv(table: str) -> list[Gpu]:
    try:
        header, *rows = [row for row in csv.reader(table.splitlines(), skipinitialspace=True) if any(row)] or [[]]
    except csv.Error as error:
        raise MaclabError(f"nvidia-smi's table is malformed: {error}.") from error
    if any(len(row) != len(header) for row in rows):
        raise MaclabError("nvidia-smi's table is malformed: a row does not match the header.")
    return [_gpu({_column_name(column): cell.strip() for column, cell in zip(header, row)}) for row in rows]


def _column_name(heading: str) -> str:
    """Without its unit."""
    return heading.strip(' "\r').lower().partition(" [")[0]


def _gpu(row: dict[str, str]) -> Gpu:
    memory = row.get("memory.total", "")
    gpu = Gpu(
        vendor="nvidia",
        name=row.get("name") or None,
        has_driver=True,
        device_id=device_id_in(row.get("pci.device_id", "")[: len("0x1E30")]),  # the vendor's id follows it
        vram_mb=mebibytes_in(f"{memory} MiB" if memory.isdigit() else memory),
    )
    if re.fullmatch(r"\d+\.\d+", row.get("compute_cap", "")):
        gpu.compute_capability, gpu.compute_capability_source = row["compute_cap"], "nvidia_smi"
    return gpu
