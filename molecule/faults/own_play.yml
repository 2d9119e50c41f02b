---
- name: Use the role in a play of one's own
  hosts: all
  gather_facts: false
  become: true
  roles:
    - maclab.tensorflow.tensorflow_gpu
  post_tasks:
    - name: Show the role's output
      ansible.builtin.debug:
        msg: "{{ inventory_hostname }} is {{ tensorflow_gpu_result.state }}"
