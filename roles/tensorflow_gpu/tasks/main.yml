---
- name: Provision TensorFlow
  vars:
    # A variable, not the keyword, so that neither -b nor the inventory escalates what needs no root.
    ansible_become: false
  block:
    - name: Reach, survey, plan and lock
      ansible.builtin.import_tasks: plan.yml
      vars:
        __tensorflow_gpu_update_lock: false

    - name: Fetch, apply, verify and switch
      ansible.builtin.import_tasks: apply.yml
      when: maclab_full_pass | bool or not __tensorflow_gpu_locked.settled

  always:
    - name: Leave nothing temporary behind
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        tasks_from: leave

    - name: Sum up the node
      ansible.builtin.set_fact:
        tensorflow_gpu_result: "{{ __tensorflow_gpu_steps | maclab.tensorflow.node_summary(check_mode=ansible_check_mode) }}"
