#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = r"""
module: tensorflow_switch
short_description: Make a verified generation the current one
version_added: 0.1.0
author: The maclab maintainers
description:
  - Records the verification in the generation's receipt, then moves the link C(current) with one atomic rename. The
    generation that was current becomes C(previous). Running jobs keep the generation that they started on.
extends_documentation_fragment:
  - maclab.tensorflow.attributes
  - maclab.tensorflow.attributes.full
options:
  prefix:
    description: The node's prefix.
    type: path
    required: true
  generation:
    description: The generation's number.
    type: int
    required: true
  verified:
    description: The result of M(maclab.tensorflow.tensorflow_verify) for it. One that did not pass is refused.
    type: dict
    required: true
  conditions:
    description: What the verification holds for, from M(maclab.tensorflow.stack_plan). The node stays settled until
      these change.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Switch to the new generation
  maclab.tensorflow.tensorflow_switch:
    prefix: /opt/maclab
    generation: "{{ built.generation }}"
    verified: "{{ verified }}"
  become: true
"""

RETURN = ""

import os
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.errors import reported_by
from ..module_utils.generation.layout import Prefix
from ..module_utils.generation.switch import switch


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "prefix": {"type": "path", "required": True},
            "generation": {"type": "int", "required": True},
            "verified": {"type": "dict", "required": True},
            "conditions": {"type": "dict", "default": {}},
        },
        supports_check_mode=True,
    )
    options = module.params
    prefix = Prefix(Path(options["prefix"]))
    generation = prefix.generation(options["generation"])
    os.umask(0o022)
    with reported_by(module):
        result = switch(prefix, generation, options["verified"], options["conditions"], check_mode=module.check_mode)
    module.exit_json(**result)


if __name__ == "__main__":
    main()
