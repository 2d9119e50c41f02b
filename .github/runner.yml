---
# The macOS runner itself. Its GPU is paravirtual, so this shows that the Metal stack installs and loads, and no more.
all:
  hosts:
    runner:
      ansible_connection: local
      tensorflow_gpu_backend: metal
      tensorflow_gpu_verify_device: cpu
