---
all:
  vars:
    maclab_platform: linux-64
  hosts:
    sequoia:
      testhost:
        mac: {model: "Mac14,3", macos: "15.5", build: 24F74}
      tensorflow_gpu_verify_device: cpu
    ventura:
      testhost:
        mac: {model: "Macmini9,1", macos: "13.6.9", build: 22G830}
    bigsur:
      testhost:
        mac: {model: "Macmini9,1", macos: "11.7.10", build: 20G1427}
