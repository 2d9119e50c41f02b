---
# The same job as a lab would write it, with builtin modules. Nodes download from the mirror themselves.
- name: Install TensorFlow
  hosts: all
  gather_facts: false
  become: true
  vars:
    ansible_pipelining: true
    ansible_python_interpreter: /opt/plain/bin/python3
  tasks:
    - name: Get a Python, with the library that the pip module needs
      ansible.builtin.raw: >-
        test -x {{ ansible_python_interpreter }} || { mkdir -p /opt/plain
        && curl -fsS {{ mirror }}/python.tar.gz | tar -xzC /opt/plain
        && curl -fsS {{ mirror }}/packaging.tar.gz | tar -xzC /opt/plain/lib/python3.12/site-packages && echo installed; }
      register: bootstrapped
      changed_when: "'installed' in bootstrapped.stdout"

    - name: Install the pinned packages
      ansible.builtin.pip:
        name: "{{ requirements }}"
        virtualenv: /opt/plain/env
        virtualenv_command: /opt/plain/bin/python3 -m venv
        extra_args: "{{ pip_options }}"
      notify: Import it

    - name: Put it on the PATH
      ansible.builtin.lineinfile:
        path: /etc/profile
        line: PATH=/opt/plain/env/bin:$PATH

    - name: Write TF_CONFIG
      ansible.builtin.copy:
        dest: /opt/plain/tf_config.json
        content: "{{ {'cluster': {'worker': workers}, 'task': {'type': 'worker', 'index': groups.all.index(inventory_hostname)}} | to_json }}"
        mode: "0644"

  handlers:
    - name: Import it
      ansible.builtin.command: /opt/plain/env/bin/python -c "import tensorflow"
      become: false
      changed_when: false
