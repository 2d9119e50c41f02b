---
- name: Install cuDNN beside any others
  maclab.tensorflow.cudnn:
    prefix: "{{ __maclab_reached.host.prefix }}"
    pins: "{{ __maclab_pins | combine(__cudnn_planned | default({})) }}"
    sources: "{{ __maclab_sources }}"
  vars:
    ansible_become: "{{ __maclab_reached.host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_runtime.python }}"
  register: __cudnn_installed
