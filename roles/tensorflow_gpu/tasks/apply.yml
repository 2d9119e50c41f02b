---
- name: Keep Ansible's Python on the node
  ansible.builtin.import_role:
    name: maclab.tensorflow.maclab
    tasks_from: stay

- name: Install NVIDIA's software
  ansible.builtin.import_tasks: cuda.yml
  when: __tensorflow_gpu_uses_cuda

- name: Build, verify and switch
  vars:
    ansible_python_interpreter: "{{ __maclab_runtime.python }}"
  module_defaults:
    maclab.tensorflow.tensorflow_generation:
      prefix: "{{ __maclab_reached.host.prefix }}"
      lock: "{{ __tensorflow_gpu_locked.path }}"
      cache_dir: "{{ maclab_cache_dir }}"
      interpreter: "{{ tensorflow_gpu_interpreter }}"
      environment: "{{ tensorflow_gpu_environment }}"
      cuda: "{{ __tensorflow_gpu_cuda_folders if __tensorflow_gpu_uses_cuda else omit }}"
    maclab.tensorflow.tensorflow_verify:
      device: "{{ __tensorflow_gpu_planned.plan.conditions.device }}"
      accepted_faults: "{{ __tensorflow_gpu_planned.plan.conditions.accepted_faults }}"
      timeout: "{{ tensorflow_gpu_verify_timeout }}"
  block:
    - name: Build a generation from the lock
      maclab.tensorflow.tensorflow_generation:
      vars:
        ansible_become: "{{ __maclab_reached.host.escalate }}"
      register: __tensorflow_gpu_built

    # In check mode there may be no generation yet.
    - name: Verify and switch
      ansible.builtin.import_tasks: verify.yml
      when: __tensorflow_gpu_built.python is truthy

- name: Move what is global, now that the generation is current
  ansible.builtin.import_role:
    name: maclab.tensorflow.dyld_env
    tasks_from: install
  vars:
    __dyld_env_cuda: "{{ __tensorflow_gpu_cuda_folders if __tensorflow_gpu_uses_cuda else {'state': 'absent'} }}"
  when: ansible_check_mode or __tensorflow_gpu_switched.current | default(false)

- name: Finish, if the shell was set up
  when: __dyld_env_shell.diff is defined
  block:
    - name: Give the users their tools
      maclab.tensorflow.user_tools:
        prefix: "{{ __maclab_reached.host.prefix }}"
        system_wide: "{{ __maclab_reached.host.as_root }}"
        jupyter: "{{ __tensorflow_gpu_planned.plan.jupyter }}"
      vars:
        ansible_become: "{{ __maclab_reached.host.escalate }}"
        ansible_python_interpreter: "{{ __maclab_runtime.python }}"
      register: __tensorflow_gpu_equipped

    - name: Prove that CUDA loads without any variable
      ansible.builtin.include_tasks: loading.yml
      when:
        - __tensorflow_gpu_uses_cuda
        - not ansible_check_mode
