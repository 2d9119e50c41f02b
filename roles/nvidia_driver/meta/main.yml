---
galaxy_info:
  author: The maclab maintainers
  description: Install NVIDIA's drivers and get an eGPU going.
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: macOS
      versions: [all]
dependencies: []
