"""Rewrite the table of NVIDIA device ids from a pci.ids file.

PYTHONPATH=playbooks/collections .venv/bin/python tools/write_nvidia_devices.py /usr/share/misc/pci.ids
"""

import json
import re
import sys
from pathlib import Path

from ansible_collections.maclab.tensorflow.plugins.module_utils.gpu.capability import capability_of_chip

TABLE = Path(__file__).parents[1] / "plugins/module_utils/gpu/nvidia_devices.py"
HEADER = '''"""NVIDIA GPUs by PCI device id: (chip, names). Written by tools/write_nvidia_devices.py.

The facts are from pci.ids {version}, by the PCI ID Project. They are Python: Ansible sends a node no data files.
"""

DEVICES: dict[int, tuple[str, str]] = {{
'''
NVIDIA_SECTION = re.compile(r"^10de .*?(?=^[0-9a-f]{4} )", re.MULTILINE | re.DOTALL)
# Audio and USB functions carry the chip's name too, followed by words outside brackets.
GPU_LINE = re.compile(r"^\t([0-9a-f]{4})  (\w+)(?: \[(.+)\])?$", re.MULTILINE)


def main() -> None:
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    rows = [
        f'    0x{device_id.upper()}: ("{chip}", {json.dumps(names)}),\n'
        for device_id, chip, names in GPU_LINE.findall(NVIDIA_SECTION.findall(text)[0])
        if capability_of_chip(chip)
    ]
    version = re.findall(r"Version: (\S+)", text)[0]
    TABLE.write_text(HEADER.format(version=version) + "".join(rows) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
