---
- name: Update the locks of the lab's stacks, and download their files
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  vars:
    ansible_pipelining: true
  pre_tasks:
    - name: Require hosts
      ansible.builtin.import_tasks: tasks/require_hosts.yml
  tasks:
    - name: Update the lock
      ansible.builtin.import_role:
        name: maclab.tensorflow.tensorflow_gpu
        tasks_from: lock
