---
- name: Verify the generation
  maclab.tensorflow.tensorflow_verify:
    python: "{{ __tensorflow_gpu_built.python }}"
  register: __tensorflow_gpu_verified
  failed_when:
    - __tensorflow_gpu_verified is failed
    - __tensorflow_gpu_verified.curable | default([]) is falsy

- name: Cure the wrong results that have a cure
  when: __tensorflow_gpu_verified.curable is truthy
  block:
    - name: Apply the cure to every process of the generation
      maclab.tensorflow.tensorflow_generation:
        faults: "{{ __tensorflow_gpu_verified.curable }}"
      vars:
        ansible_become: "{{ __maclab_reached.host.escalate }}"
      register: __tensorflow_gpu_cured

    - name: Verify the generation again
      maclab.tensorflow.tensorflow_verify:
        python: "{{ __tensorflow_gpu_cured.python }}"
      register: __tensorflow_gpu_reverified

- name: Make the generation current
  maclab.tensorflow.tensorflow_switch:
    prefix: "{{ __maclab_reached.host.prefix }}"
    generation: "{{ __tensorflow_gpu_built.generation }}"
    verified: "{{ __tensorflow_gpu_verified if __tensorflow_gpu_reverified is skipped else __tensorflow_gpu_reverified }}"
    conditions: "{{ __tensorflow_gpu_planned.plan.conditions }}"
  vars:
    ansible_become: "{{ __maclab_reached.host.escalate }}"
  register: __tensorflow_gpu_switched
