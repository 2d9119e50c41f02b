---
DOCUMENTATION:
  name: pins_for
  short_description: Give the pins that a plan was made from
  version_added: 0.3.1
  author: The maclab maintainers
  description:
    - They are the host's or, for the plan of a named environment, that environment's. What the plan has found in a
      source tree is added.
  positional: plan
  options:
    _input:
      description: The C(settings) that M(maclab.tensorflow.node_inspect) returned.
      type: dict
      required: true
    plan:
      description: One of the C(plans) that M(maclab.tensorflow.lab_plan) returned, or one of its C(environments).
      type: dict
      required: true

EXAMPLES: |
  pins: "{{ inspection.settings | maclab.tensorflow.pins_for(plan) }}"

RETURN:
  _value:
    description: The pins, as the modules' option C(pins) takes them. They may hold passwords.
    type: dict
