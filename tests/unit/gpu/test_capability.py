import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.gpu.capability import look_up_capability
from ansible_collections.maclab.tensorflow.plugins.module_utils.gpu.model import Gpu


@pytest.mark.parametrize(
    ("name", "device_id", "expected"),
    [
        ("NVIDIA GeForce GT 750M", None, ("3.0", "name")),
        ("NVIDIA GeForce GTX 750", None, ("5.0", "name")),
        ("NVIDIA GeForce GTX 775M", None, ("3.0", "name")),
        ("EVGA GeForce GTX TITAN X", None, ("5.2", "name")),
        ("NVIDIA TITAN X (Pascal)", None, ("6.1", "name")),
        ("GeForce GTX 1060 6GB", None, ("6.1", "name")),
        ("NVIDIA GeForce GT 635M", None, ("2.1", "name")),
        ("NVIDIA GeForce GTX 860M", None, (None, None)),
        ("NVIDIA GeForce GT 730", None, (None, None)),
        ("NVIDIA Chip Model", None, (None, None)),
        (None, None, (None, None)),
        ("NVIDIA GeForce GTX 860M", "0x119a", ("3.0", "pci_id")),
        ("NVIDIA GeForce GTX 1080", "0x0fc5", ("3.0", "pci_id")),
        (None, "0x06dd", ("2.0", "pci_id")),
        (None, "0x15f8", ("6.0", "pci_id")),
        (None, "0x2684", ("8.9", "pci_id")),
        ("NVIDIA GeForce GTX 980", "0xffff", ("5.2", "name")),
    ],
)
def test_the_id_decides_and_then_an_unambiguous_name(name, device_id, expected):
    gpu = Gpu("nvidia", name, device_id)
    look_up_capability(gpu)
    assert (gpu.compute_capability, gpu.compute_capability_source) == expected


def test_another_vendors_id_is_not_looked_up():
    gpu = Gpu("intel", "Intel HD Graphics 5000", "0x0a26")  # also the id of an NVIDIA GT216
    look_up_capability(gpu)
    assert gpu.compute_capability is None
