---
- name: Fetch, before any node is changed
  ansible.builtin.import_tasks: fetch.yml

- name: Bring the node to its state
  ansible.builtin.include_tasks: converge.yml
  when: not __tensorflow_gpu_is_batched

- name: Do that a batch at a time
  ansible.builtin.include_tasks: batches.yml
  when: __tensorflow_gpu_is_batched
