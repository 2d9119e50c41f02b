---
- name: Provision TensorFlow
  vars:
    # A variable, not the keyword, so that neither -b nor the inventory escalates what needs no root.
    ansible_become: false
  block:
    - name: Reach, survey and plan
      ansible.builtin.import_tasks: plan.yml

    - name: Build TensorFlow from source
      ansible.builtin.include_tasks: build.yml
      when: __tensorflow_gpu_builder == inventory_hostname

    - name: Lock
      ansible.builtin.import_tasks: lock_stack.yml

    # Included, as each task that a settled node skips would still cost it a process.
    - name: Give the node the full pass
      ansible.builtin.include_tasks: full_pass.yml
      when: __tensorflow_gpu_needs_pass

    - name: Set up the cluster and Homebrew of any other
      ansible.builtin.import_tasks: surroundings.yml
      when: not __tensorflow_gpu_needs_pass

  always:
    - name: Leave nothing temporary behind
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        tasks_from: leave

    - name: Sum up the node
      ansible.builtin.set_fact:
        tensorflow_gpu_result: "{{ __tensorflow_gpu_outcome }}"
