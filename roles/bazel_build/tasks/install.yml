---
- name: Build TensorFlow's wheel, or rejoin its build
  maclab.tensorflow.bazel_build:
    host: "{{ __maclab_host }}"
    node: "{{ __maclab_inspection.node }}"
    plan: "{{ bazel_build_plan.stack_plan }}"
    build: "{{ bazel_build_plan.build.build }}"
    cuda: "{{ bazel_build_cuda }}"
    pins: "{{ __maclab_inspection.settings | maclab.tensorflow.pins_for(bazel_build_plan) }}"
    user: "{{ bazel_build_user }}"
    folder: "{{ bazel_build_dir }}"
    disk_mb: "{{ bazel_build_disk_mb }}"
    memory_mb: "{{ bazel_build_memory_mb }}"
    command_line_tools: "{{ bazel_build_command_line_tools }}"
    archive_dir: "{{ bazel_build_archive_dir }}"
    archive_mirror: "{{ bazel_build_archive_mirror }}"
    sources: "{{ __maclab_sources }}"
  vars:
    ansible_become: "{{ __maclab_host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_host.python_for_changes }}"
  register: __bazel_build_built

- name: Stop if the connection was lost
  ansible.builtin.fail:
    msg: "{{ inventory_hostname }} cannot be reached. Its build goes on, and the next run rejoins it."
  when: __bazel_build_built is unreachable
