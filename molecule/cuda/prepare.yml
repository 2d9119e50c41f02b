---
- name: Prepare the vendor folder
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Build stand-ins for NVIDIA's downloads
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, support.nvidia_files, "{{ maclab_vendor_dir }}"]
        chdir: "{{ playbook_dir }}/../../tests"
      changed_when: true
