---
- name: Read the generation as dyld would, and act on the answer
  when: tensorflow_gpu_check_loading | bool
  vars:
    ansible_python_interpreter: "{{ __maclab_runtime.python }}"
  block:
    # Not through the launcher, which sets a variable.
    - name: Stop if a library is found only through a variable
      maclab.tensorflow.dyld_info:
        python: "{{ __maclab_reached.host.prefix }}/current/env/bin/python"
      register: __tensorflow_gpu_inspected
      failed_when: __tensorflow_gpu_inspected is failed or __tensorflow_gpu_inspected.missing_libraries is truthy

  always:
    - name: Keep such a node from counting as settled
      maclab.tensorflow.tensorflow_switch:
        prefix: "{{ __maclab_reached.host.prefix }}"
        generation: "{{ __tensorflow_gpu_built.generation }}"
        verified:
          passed: false
      vars:
        ansible_become: "{{ __maclab_reached.host.escalate }}"
      when: __tensorflow_gpu_inspected is failed
