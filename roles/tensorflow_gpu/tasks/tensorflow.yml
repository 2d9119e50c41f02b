---
- name: Lock the stack, now that its wheel is built
  when: __tensorflow_gpu_plan.build.builder | default(none) is truthy
  module_defaults:
    group/maclab.tensorflow.stack:
      plan: "{{ __tensorflow_gpu_plan.stack_plan }}"
      pins: "{{ __maclab_inspection.settings | maclab.tensorflow.pins_for(__tensorflow_gpu_plan) }}"
      check_loading: "{{ __tensorflow_gpu_plan.check_loading }}"
      sources: "{{ __maclab_sources }}"
  block:
    - name: Lock the stack
      maclab.tensorflow.stack_lock:
        build: "{{ __tensorflow_gpu_plan.build }}"
        lock_dir: "{{ maclab_lock_dir }}"

    - name: Fetch the lock's files to the controller
      maclab.tensorflow.stack_fetch:
        lock: "{{ __tensorflow_gpu_plan.lock }}"

- name: Give the node a verified TensorFlow
  vars:
    ansible_become: "{{ __maclab_host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_host.python_for_changes }}"
  module_defaults:
    group/maclab.tensorflow.environment:
      prefix: "{{ __maclab_host.prefix }}"
      named_environment: "{{ __tensorflow_gpu_plan.environment }}"
  block:
    - name: Build a generation from the lock, beside the current one
      maclab.tensorflow.tensorflow_generation:
        lock: "{{ __tensorflow_gpu_plan.lock }}"
        cache_dir: "{{ maclab_cache_dir }}"
        interpreter: "{{ __tensorflow_gpu_plan.stack_plan.interpreter }}"
        environment: "{{ __tensorflow_gpu_plan.stack_plan.environment }}"
        cuda: "{{ __tensorflow_gpu_cuda or omit }}"
        cached: "{{ __tensorflow_gpu_plan.cached }}"
      register: __tensorflow_gpu_built

    # In check mode there may be no generation yet.
    - name: Verify the generation, and cure it if need be
      maclab.tensorflow.generation_verify:
        generation: "{{ __tensorflow_gpu_built.generation }}"
        device: "{{ __tensorflow_gpu_plan.stack_plan.conditions.device }}"
        gpus: "{{ __tensorflow_gpu_plan.stack_plan.conditions.cuda_devices | length }}"
        accepted_faults: "{{ __tensorflow_gpu_plan.stack_plan.conditions.accepted_faults }}"
        imports: "{{ __tensorflow_gpu_plan.stack_plan.conditions.imports }}"
        imports_may_fail: "{{ __tensorflow_gpu_plan.imports_may_fail }}"
        check_script: "{{ __tensorflow_gpu_plan.stack_plan.check_script }}"
        timeout: "{{ __tensorflow_gpu_plan.verify_timeout }}"
        check_cuda: "{{ __tensorflow_gpu_cuda is truthy and __tensorflow_gpu_plan.check_loading }}"
        waiting_for: "{{ nvidia_driver_waiting_for if 'nvidia_driver' in __tensorflow_gpu_plan.steps else [] }}"
      when: __tensorflow_gpu_built.python is truthy
      register: __tensorflow_gpu_verified

    - name: Make the generation current
      maclab.tensorflow.tensorflow_switch:
        generation: "{{ __tensorflow_gpu_built.generation }}"
        verified: "{{ __tensorflow_gpu_verified }}"
        conditions: "{{ __tensorflow_gpu_plan.stack_plan.conditions }}"
      when: __tensorflow_gpu_built.python is truthy
