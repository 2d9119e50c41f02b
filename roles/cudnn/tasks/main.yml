---
- name: Install cuDNN and switch to it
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

    - name: Link it into /usr/local/cuda
      maclab.tensorflow.cuda_links:
        prefix: "{{ __maclab_reached.host.prefix }}"
        cudnn: "{{ __cudnn_installed.path }}"
        for_cuda: "{{ __cudnn_installed.cuda }}"
      vars:
        ansible_become: "{{ __maclab_reached.host.escalate }}"
        ansible_python_interpreter: "{{ __maclab_runtime.python }}"

  always:
    - name: Leave nothing temporary behind
      ansible.builtin.import_role:
        name: maclab.tensorflow.maclab
        tasks_from: leave
