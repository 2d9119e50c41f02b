---
- name: Install Ansible's Python
  ansible.builtin.import_role:
    name: maclab.tensorflow.maclab
    tasks_from: install_runtime
  when: "'runtime' in __tensorflow_gpu_plan.steps"

- name: Send the lab's data sets
  ansible.builtin.include_tasks: datasets.yml
  when: "'datasets' in __tensorflow_gpu_plan.steps"
  tags: [tensorflow_gpu]

- name: Remove the environments that have left the inventory
  maclab.tensorflow.environment_remove:
    prefix: "{{ __maclab_host.prefix }}"
    names: "{{ __tensorflow_gpu_plan.old_environments }}"
  vars: &on_the_node
    ansible_become: "{{ __maclab_host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_host.python_for_changes }}"
  when: "'old_environments' in __tensorflow_gpu_plan.steps"
  tags: [tensorflow_gpu]

- name: Take each named environment through the steps below that it needs
  ansible.builtin.include_tasks: environments.yml
  when: "'environments' in __tensorflow_gpu_plan.steps"

- name: Install NVIDIA's drivers
  ansible.builtin.include_role:
    name: maclab.tensorflow.nvidia_driver
    tasks_from: install
  vars:
    nvidia_driver_plan: "{{ __tensorflow_gpu_plan.nvidia_versions }}"
    nvidia_driver_survey: "{{ __maclab_inspection.node }}"
  when: "'nvidia_driver' in __tensorflow_gpu_plan.steps"
  tags: [nvidia_driver]

- name: Install the CUDA toolkit
  ansible.builtin.include_role:
    name: maclab.tensorflow.cuda_toolkit
    tasks_from: install
  vars:
    cuda_toolkit_plan: "{{ __tensorflow_gpu_plan.nvidia_versions }}"
  when: "'cuda_toolkit' in __tensorflow_gpu_plan.steps"
  tags: [cuda_toolkit]

- name: Install cuDNN
  ansible.builtin.include_role:
    name: maclab.tensorflow.cudnn
    tasks_from: install
  vars:
    cudnn_plan: "{{ __tensorflow_gpu_plan.nvidia_versions }}"
  when: "'cudnn' in __tensorflow_gpu_plan.steps"
  tags: [cudnn]

- name: Build TensorFlow from source
  ansible.builtin.include_role:
    name: maclab.tensorflow.bazel_build
    tasks_from: install
  vars:
    bazel_build_plan: "{{ __tensorflow_gpu_plan }}"
    bazel_build_cuda: "{{ __tensorflow_gpu_cuda }}"
  when: "'bazel_build' in __tensorflow_gpu_plan.steps"
  tags: [bazel_build]

- name: Install and verify TensorFlow
  ansible.builtin.include_tasks: tensorflow.yml
  when: "'tensorflow_gpu' in __tensorflow_gpu_plan.steps"
  tags: [tensorflow_gpu]

- name: Let programs find CUDA, and users the lab's python
  ansible.builtin.include_role:
    name: maclab.tensorflow.dyld_env
    tasks_from: install
  vars:
    dyld_env_cuda: "{{ __tensorflow_gpu_cuda or {'state': 'absent'} }}"
  when: "'dyld_env' in __tensorflow_gpu_plan.steps"
  tags: [dyld_env]

- name: Give the users Jupyter's kernel, and a script for environments of their own
  maclab.tensorflow.user_tools:
    prefix: "{{ __maclab_host.prefix }}"
    system_wide: "{{ __maclab_host.as_root }}"
    jupyter: "{{ __tensorflow_gpu_plan.stack_plan.jupyter }}"
    named_environment: "{{ __tensorflow_gpu_plan.environment }}"
  vars: *on_the_node
  when: "'user_tools' in __tensorflow_gpu_plan.steps"
  tags: [tensorflow_gpu]

- name: Join or leave the cluster
  ansible.builtin.include_role:
    name: maclab.tensorflow.tensorflow_cluster
    tasks_from: install
  vars:
    tensorflow_cluster_layout: "{{ __tensorflow_gpu_lab_plan.clusters[__tensorflow_gpu_plan.cluster] | default(none) }}"
    tensorflow_cluster_waiting_members: "{{ __tensorflow_gpu_plan.waiting_members }}"
    tensorflow_cluster_version: "{{ __tensorflow_gpu_plan.stack_plan.stack.tensorflow }}"
  when: "'tensorflow_cluster' in __tensorflow_gpu_plan.steps"
  tags: [tensorflow_cluster]

- name: Install Homebrew's packages
  ansible.builtin.include_role:
    name: maclab.tensorflow.homebrew
    tasks_from: install
  when: "'homebrew' in __tensorflow_gpu_plan.steps"
  tags: [homebrew]

- name: Join or leave the queue
  ansible.builtin.include_role:
    name: maclab.tensorflow.ray_cluster
    tasks_from: install
  vars:
    ray_cluster_plan: "{{ __tensorflow_gpu_plan.ray }}"
  when: "'ray_cluster' in __tensorflow_gpu_plan.steps"
  tags: [ray_cluster]

- name: Prune old generations and cached files
  maclab.tensorflow.node_prune:
    prefix: "{{ __maclab_host.prefix }}"
  vars: *on_the_node
  when: "'prune' in __tensorflow_gpu_plan.steps"
  tags: [tensorflow_gpu]
