---
# By `sysctl hw.model`. `gpus` are the items of `system_profiler -xml SPDisplaysDataType`.
Mac14,3:
  machine: arm64
  gpus:
    - _name: Apple M2
      spdisplays_mtlgpufamilysupport: spdisplays_metal3
      spdisplays_vendor: sppci_vendor_Apple
      sppci_bus: spdisplays_builtin
      sppci_cores: "10"
      sppci_device_type: spdisplays_gpu
      sppci_model: Apple M2
Macmini9,1:
  machine: arm64
  gpus:
    - _name: kHW_AppleM1Item
      spdisplays_vendor: sppci_vendor_Apple
      sppci_bus: spdisplays_builtin
      sppci_cores: "8"
      sppci_device_type: spdisplays_gpu
      sppci_model: Apple M1
MacBookPro11,3:
  machine: x86_64
  gpus:
    - &iris
      _name: kHW_IntelIrisProItem
      spdisplays_device-id: "0x0d26"
      spdisplays_vendor: Intel
      spdisplays_vram_shared: 1536 MB
      sppci_device_type: spdisplays_gpu
      sppci_model: Intel Iris Pro
    - _name: kHW_NVidiaGeForceGT750MItem
      spdisplays_device-id: "0x0fe9"
      spdisplays_vendor: NVIDIA (0x10de)
      spdisplays_vram: 2 GB
      sppci_device_type: spdisplays_gpu
      sppci_model: NVIDIA GeForce GT 750M
MacBookPro11,4:
  machine: x86_64
  gpus: [*iris]

# eGPUs: their items in SPPCIDataType, and in SPDisplaysDataType once macOS drives them.
titan_xp:
  pci:
    - {_name: display, sppci_vendor-id: "0x10de", sppci_device-id: "0x1b02", sppci_slot_name: "Thunderbolt@195,0,0"}
    - {_name: "pci10de,10ef", sppci_vendor-id: "0x10de", sppci_device-id: "0x10ef", sppci_slot_name: "Thunderbolt@195,0,1"}
  displays:
    - _name: NVIDIA TITAN Xp
      spdisplays_device-id: "0x1b02"
      spdisplays_vendor: NVIDIA (0x10de)
      spdisplays_vram: 12287 MB
      sppci_device_type: spdisplays_gpu
      sppci_model: NVIDIA TITAN Xp
