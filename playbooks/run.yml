---
- name: Run a script on every member of the cluster
  hosts: "{{ __members or 'localhost' }}"
  gather_facts: false
  strategy: linear
  vars:
    __members: "{{ groups | maclab.tensorflow.cluster_members }}"
  pre_tasks:
    - name: Require a cluster
      ansible.builtin.import_tasks: tasks/require_members.yml
  tasks:
    - name: Run
      ansible.builtin.import_role:
        name: maclab.tensorflow.tensorflow_job
