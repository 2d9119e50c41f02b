---
- name: Take back the lent Python
  maclab.tensorflow.node_runtime:
    host: "{{ __maclab_reached.host }}"
    state: returned
  when: __maclab_reached.host.loan | default(none) is truthy
