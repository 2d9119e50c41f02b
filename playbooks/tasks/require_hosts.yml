---
# Ansible itself would end with status 0.
- name: Stop if the inventory has no hosts
  ansible.builtin.fail:
    msg: |-
      The inventory has no hosts (read from: {{ ansible_inventory_sources | join(', ') }}).
      Add your Macs to it, or name another with -i. In a clone of the collection, they go in lab/hosts.yml:
        all:
          hosts:
            mac01.local:
  when: groups.all is falsy
