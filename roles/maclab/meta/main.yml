---
galaxy_info:
  author: The maclab maintainers
  description: Reach a bare node, and hold the settings that all of the collection's roles share.
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: macOS
      versions: [all]
dependencies: []
