---
- name: Stop the test hosts
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Stop the test hosts and remove their files
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, testhosts, destroy, "{{ lookup('ansible.builtin.env', 'TESTHOSTS_DIR') }}"]
        chdir: "{{ playbook_dir }}"
      changed_when: true
