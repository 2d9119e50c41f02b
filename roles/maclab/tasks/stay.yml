---
- name: Install Ansible's Python
  maclab.tensorflow.node_runtime:
    host: "{{ __maclab_reached.host }}"
    state: installed
  vars:
    ansible_become: "{{ __maclab_reached.host.escalate }}"
  register: __maclab_runtime
