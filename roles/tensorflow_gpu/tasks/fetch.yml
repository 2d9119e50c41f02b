---
- name: Fetch the lock's files to the controller
  maclab.tensorflow.stack_fetch:
    lock: "{{ __tensorflow_gpu_locked.path }}"
    plan: "{{ __tensorflow_gpu_planned.plan }}"
    pins: "{{ __tensorflow_gpu_pins }}"
    sources: "{{ __maclab_sources }}"
  register: __tensorflow_gpu_fetched
