---
- name: Join or leave the cluster
  ansible.builtin.import_role:
    name: maclab.tensorflow.tensorflow_cluster
    tasks_from: install
  when: __tensorflow_gpu_is_member or __tensorflow_gpu_surveyed.node.cluster is truthy

- name: Install the operator's Homebrew packages
  ansible.builtin.include_role:
    name: maclab.tensorflow.homebrew
    tasks_from: install
  when: __tensorflow_gpu_wants_homebrew
