class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  prefix:
    description: The node's prefix, as M(maclab.tensorflow.node_reach) returned it.
    type: path
    required: true
"""
