---
- name: Start the test hosts
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Start the test hosts
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, testhosts, create, "{{ lookup('ansible.builtin.env', 'TESTHOSTS_DIR') }}"]
        chdir: "{{ playbook_dir }}"
        stdin: "{{ dict(groups.all | zip(groups.all | map('extract', hostvars, 'testhost'))) | to_json }}"
      changed_when: true
