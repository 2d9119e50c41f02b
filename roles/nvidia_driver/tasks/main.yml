---
- name: Install NVIDIA's drivers and get an eGPU going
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

    - name: Survey the node
      maclab.tensorflow.node_info:
        prefix: "{{ __maclab_reached.host.prefix }}"
      vars:
        ansible_python_interpreter: "{{ __maclab_runtime.python }}"
      register: __nvidia_driver_found

    - name: Install
      ansible.builtin.import_tasks: install.yml
      vars:
        __nvidia_driver_node: "{{ __nvidia_driver_found.node }}"

    - name: Say what the GPU still waits for
      ansible.builtin.debug:
        msg: "{{ nvidia_driver_waiting_for }}"
      when: nvidia_driver_waiting_for is truthy

  always:
    - name: Leave nothing temporary behind
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        tasks_from: leave
