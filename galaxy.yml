---
namespace: maclab
name: tensorflow
version: 0.3.3
readme: README.md
authors:
  - The maclab maintainers
description: Turn bare Macs into identical, verified GPU TensorFlow nodes.
license:
  - GPL-3.0-or-later
tags:
  - infrastructure
  - macos
  - tensorflow
  - gpu
repository: ""
build_ignore:
  - .*
  - "*.tar.gz"
  - Makefile
  - ansible.cfg
  - benchmarks
  - inventories
  - lab
  - molecule
  - playbooks/collections
  - pyproject.toml
  - reports
  - requirements
  - tests
  - tools
