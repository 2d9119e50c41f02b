---
- name: Define the cluster's defaults
  ansible.builtin.import_role:
    name: maclab.tensorflow.tensorflow_cluster
    tasks_from: defaults_only
    rolespec_validate: false # this entry point has no spec, and looking for one slows every run
    public: true

- name: Provision TensorFlow
  vars:
    # A variable, not the keyword, so that neither -b nor the inventory escalates what needs no root.
    ansible_become: false
  module_defaults:
    maclab.tensorflow.node_finish:
      inspection: "{{ __maclab_inspection }}"
      plan: "{{ __tensorflow_gpu_plan | default(omit) }}"
      waiting_for: "{{ nvidia_driver_waiting_for | default([]) }}"
  block:
    - name: Inspect, plan and apply
      block:
        - name: Inspect
          ansible.builtin.import_role:
            name: maclab.tensorflow.maclab
            tasks_from: inspect
            rolespec_validate: false # nor has this one
            public: true
          # Whichever roles --tags and --skip-tags choose, these tasks run, and the plan follows the choice.
          tags: &any_role
            - "{{ ansible_skip_tags | maclab.tensorflow.role_tags }}"

        - name: Plan
          maclab.tensorflow.lab_plan:
            inspections: __maclab_reached
          register: __tensorflow_gpu_planned
          tags: *any_role

        # apply.yml lists the roles in their order. With maclab_batch_size, batches.yml runs it a batch at a time.
        - name: Apply
          ansible.builtin.include_tasks:
            file: "{{ 'batches.yml' if __tensorflow_gpu_plan.batch else 'apply.yml' }}"
            apply:
              tags: [always]
          when: __tensorflow_gpu_plan.steps != []
          tags: *any_role

      rescue:
        - name: Finish, after a step has failed
          maclab.tensorflow.node_finish:
            failure: "{{ ansible_failed_result }}"
          register: tensorflow_gpu_result
          tags: *any_role

    - name: Finish
      maclab.tensorflow.node_finish:
      register: tensorflow_gpu_result
      tags: *any_role
