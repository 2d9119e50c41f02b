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
