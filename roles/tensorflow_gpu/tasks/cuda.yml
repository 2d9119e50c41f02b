---
- name: Install the drivers
  ansible.builtin.import_role:
    name: maclab.tensorflow.nvidia_driver
    tasks_from: install
  vars:
    __nvidia_driver_node: "{{ __tensorflow_gpu_surveyed.node }}"
    __nvidia_driver_planned: "{{ __tensorflow_gpu_cuda_versions }}"

- name: Install the toolkit
  ansible.builtin.import_role:
    name: maclab.tensorflow.cuda_toolkit
    tasks_from: install
  vars:
    __cuda_toolkit_planned: "{{ __tensorflow_gpu_cuda_versions }}"

- name: Install cuDNN
  ansible.builtin.import_role:
    name: maclab.tensorflow.cudnn
    tasks_from: install
  vars:
    __cudnn_planned: "{{ __tensorflow_gpu_cuda_versions }}"
