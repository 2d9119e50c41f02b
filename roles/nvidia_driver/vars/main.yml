---
__nvidia_driver_reboot_due: >-
  {{ __nvidia_driver_cuda.reboot_due or __nvidia_driver_web.reboot_due or __nvidia_driver_egpu.reboot_due | default(false) }}
