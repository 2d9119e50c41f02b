---
- name: Update the lock
  vars:
    ansible_become: false
  block:
    - name: Reach, survey, plan and lock
      ansible.builtin.import_tasks: plan.yml
      vars:
        __tensorflow_gpu_update_lock: true

    - name: Fetch
      ansible.builtin.import_tasks: fetch.yml

  always:
    - name: Leave nothing temporary behind
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        tasks_from: leave
