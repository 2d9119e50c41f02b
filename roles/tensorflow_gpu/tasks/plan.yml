---
- name: Reach the node
  ansible.builtin.import_role:
    name: maclab.tensorflow.maclab
    public: true

- name: Survey the node
  maclab.tensorflow.node_info:
    prefix: "{{ __maclab_reached.host.prefix }}"
    interpreter: "{{ tensorflow_gpu_interpreter or omit }}"
  vars:
    ansible_python_interpreter: "{{ __maclab_reached.host.python }}"
  register: __tensorflow_gpu_surveyed

- name: Plan its stack
  maclab.tensorflow.stack_plan:
    host: "{{ __maclab_reached.host }}"
    node: "{{ __tensorflow_gpu_surveyed.node }}"
    pins: "{{ __tensorflow_gpu_pins }}"
  register: __tensorflow_gpu_planned

- name: Lock the stack
  maclab.tensorflow.stack_lock:
    plan: "{{ __tensorflow_gpu_planned.plan }}"
    pins: "{{ __tensorflow_gpu_pins }}"
    # A node that had to borrow Ansible's Python is not settled.
    node: "{{ omit if __maclab_reached.host.loan else __tensorflow_gpu_surveyed.node }}"
    shell: "{{ dyld_env_shell | default(true) }}"
    lock_dir: "{{ maclab_lock_dir }}"
    update: "{{ __tensorflow_gpu_update_lock }}"
    sources: "{{ __maclab_sources }}"
  register: __tensorflow_gpu_locked
