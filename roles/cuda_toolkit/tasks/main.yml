---
- name: Install a CUDA toolkit and switch to it
  vars:
    ansible_become: false
  block:
    - name: Reach the node
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        public: true

    - name: Keep Ansible's Python on the node
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        tasks_from: stay

    - name: Install
      ansible.builtin.import_tasks: install.yml

    - name: Point /usr/local/cuda at it
      maclab.tensorflow.cuda_links:
        prefix: "{{ __maclab_reached.host.prefix }}"
        toolkit: "{{ __cuda_toolkit_installed.path }}"
      vars:
        ansible_become: "{{ __maclab_reached.host.escalate }}"
        ansible_python_interpreter: "{{ __maclab_runtime.python }}"

  always:
    - name: Leave nothing temporary behind
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        tasks_from: leave
