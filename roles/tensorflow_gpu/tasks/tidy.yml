---
- name: Prune old generations and cached files
  maclab.tensorflow.node_prune:
    prefix: "{{ __maclab_reached.host.prefix }}"
  vars:
    ansible_become: "{{ __maclab_reached.host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_runtime.python }}"
  when: tensorflow_gpu_prune | bool
  register: __tensorflow_gpu_pruned

- name: Drop what the last audit found
  maclab.tensorflow.audit_note:
    lock_dir: "{{ maclab_lock_dir }}"
    sources: "{{ __maclab_sources }}"
  when:
    - __tensorflow_gpu_locked.audited
    - __tensorflow_gpu_outcome.state == 'ready'
