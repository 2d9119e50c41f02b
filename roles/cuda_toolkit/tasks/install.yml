---
- name: Install the CUDA toolkit beside any others
  maclab.tensorflow.cuda_toolkit:
    prefix: "{{ __maclab_reached.host.prefix }}"
    pins: "{{ __maclab_pins | combine(__cuda_toolkit_planned | default({})) }}"
    sources: "{{ __maclab_sources }}"
  vars:
    ansible_become: "{{ __maclab_reached.host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_runtime.python }}"
  register: __cuda_toolkit_installed
