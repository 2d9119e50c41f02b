"""GPUs from system_profiler's text, or from a copy of the System Information window.

Pasted text loses its indentation and headings, so a GPU's fields, not the layout, say where it starts.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import MaclabError
from .model import Gpu
from .profiler import gpu_from_item

# English, German and Simplified Chinese, in lower case and without spaces, by the key that the XML form uses.
LABELS = {
    "sppci_model": ("chipsetmodel", "chipsatz-modell", "芯片组型号"),
    "sppci_device_type": ("type", "typ", "类型"),
    "spdisplays_vendor": ("vendor", "hersteller", "供应商"),
    "spdisplays_vendor-id": ("vendorid", "hersteller-id", "供应商id"),
    "spdisplays_device-id": ("deviceid", "geräte-id", "设备id"),
    "spdisplays_vram": ("vram",),
    "sppci_slot_name": ("slot", "steckplatz", "插槽"),
    "spdisplays_gpu_removable": ("gpuisremovable",),
    "sppci_kextinfo": ("kernelextensioninfo",),
}
KEY_BY_LABEL = {label: key for key, labels in LABELS.items() for label in labels}
XML_VALUES = {
    "externalgpu": "spdisplays_egpu",
    "externegpu": "spdisplays_egpu",
    "外置gpu": "spdisplays_egpu",
    "gpu": "spdisplays_gpu",
    "yes": "spdisplays_yes",
    "nokextloaded": "sppci_kextnotloaded",
}
SECTION_HEADINGS = ("graphics/displays", "grafik/monitore", "图形卡/显示器")
DISPLAYS_HEADINGS = ("displays", "monitore", "显示器")
FIRST_KEYS = ("sppci_model", "sppci_device_type")
IDENTIFYING_KEYS = {"sppci_model", "spdisplays_vendor", "spdisplays_vendor-id", "spdisplays_device-id"}


class Line(NamedTuple):
    indent: int
    label: str
    value: str

    def is_heading(self, names: tuple[str, ...]) -> bool:
        return not self.value and _squeezed(self.label) in names


def gpus_from_text(text: str) -> list[Gpu]:
    lines = list(_labelled_lines(text))
    items = [item for item in _items(_without_displays(_graphics_section(lines))) if _is_gpu(item)]
    is_empty_section = len(lines) == 1 and lines[0].is_heading(SECTION_HEADINGS)
    if not (items or is_empty_section) or any(not IDENTIFYING_KEYS & item.keys() for item in items):
        raise MaclabError("It does not describe a GPU in English, German or Simplified Chinese.")
    return [gpu_from_item(item) for item in items]


def _labelled_lines(text: str) -> Iterator[Line]:
    # NFKC turns full-width colons and no-break spaces into plain ones.
    for line in unicodedata.normalize("NFKC", text).splitlines():
        label, colon, value = line.partition(":")
        if colon:
            bare_label = label.lstrip(" \t>*-#")
            yield Line(len(label) - len(bare_label), bare_label.strip(), " ".join(value.split()))


def _graphics_section(lines: list[Line]) -> list[Line]:
    """A full report has USB and PCI sections with the same labels."""
    for index, line in enumerate(lines):
        if line.is_heading(SECTION_HEADINGS):
            return _nested_under(lines, index) or lines[index + 1 :]
    return lines


def _without_displays(lines: list[Line]) -> Iterator[Line]:
    index = 0
    while index < len(lines):
        if lines[index].is_heading(DISPLAYS_HEADINGS):
            # A window copy outdents each display's name, and then nothing is nested.
            index += len(_nested_under(lines, index))
        else:
            yield lines[index]
        index += 1


def _nested_under(lines: list[Line], index: int) -> list[Line]:
    end = index + 1
    while end < len(lines) and lines[end].indent > lines[index].indent:
        end += 1
    return lines[index + 1 : end]


def _items(lines: Iterator[Line]) -> list[dict[str, str]]:
    items: list[dict[str, str]] = []
    heading = ""
    for line in lines:
        key = KEY_BY_LABEL.get(_squeezed(line.label.partition("(")[0]))
        if key and line.value:
            repeated = bool(items) and key in items[-1] and key != "spdisplays_vram"
            if not items or repeated or key == "sppci_model" or (heading and key in FIRST_KEYS):
                items.append({"_name": heading})
            items[-1].setdefault(key, XML_VALUES.get(_squeezed(line.value), line.value))
            heading = ""
        elif not key:
            heading = "" if line.value else line.label
    return items


def _is_gpu(item: dict[str, str]) -> bool:
    has_gpu_type = item.get("sppci_device_type") in ("spdisplays_gpu", "spdisplays_egpu")
    return has_gpu_type or "sppci_model" in item or "spdisplays_vram" in item


def _squeezed(text: str) -> str:
    return re.sub(r"\s", "", text).lower()
