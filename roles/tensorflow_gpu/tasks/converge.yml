---
- name: Apply, verify and switch
  ansible.builtin.import_tasks: apply.yml

- name: Set up the cluster and Homebrew
  ansible.builtin.import_tasks: surroundings.yml

- name: Tidy up, now that the services have moved
  ansible.builtin.import_tasks: tidy.yml
  when: __tensorflow_gpu_switched.current | default(false)
