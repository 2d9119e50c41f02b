---
__tensorflow_gpu_own_pins:
  backend: "{{ tensorflow_gpu_backend }}"
  tensorflow: "{{ tensorflow_gpu_version }}"
  python: "{{ tensorflow_gpu_python_version }}"
  metal: "{{ tensorflow_gpu_metal_version }}"
  packages: "{{ tensorflow_gpu_packages }}"
  wheel: "{{ tensorflow_gpu_wheel }}"
  interpreter: "{{ tensorflow_gpu_interpreter }}"
  environment: "{{ tensorflow_gpu_environment }}"
  verify_device: "{{ tensorflow_gpu_verify_device }}"
  accepted_faults: "{{ tensorflow_gpu_accepted_faults }}"
__tensorflow_gpu_pins: "{{ __maclab_pins | combine(__tensorflow_gpu_own_pins) }}"

__tensorflow_gpu_uses_cuda: "{{ __tensorflow_gpu_planned.plan.stack.backend == 'cuda' }}"
__tensorflow_gpu_cuda_versions:
  cuda: "{{ __tensorflow_gpu_planned.plan.stack.cuda }}"
  cudnn: "{{ __tensorflow_gpu_planned.plan.stack.cudnn }}"
__tensorflow_gpu_cuda_folders:
  toolkit: "{{ __cuda_toolkit_installed.path }}"
  cudnn: "{{ __cudnn_installed.path }}"
__tensorflow_gpu_verdict: >-
  {{ __tensorflow_gpu_reverified | default({}) if __tensorflow_gpu_verified.curable | default([]) else __tensorflow_gpu_verified }}

__tensorflow_gpu_steps:
  reach: "{{ __maclab_reached | default({}) }}"
  survey: "{{ __tensorflow_gpu_surveyed | default({}) }}"
  plan: "{{ __tensorflow_gpu_planned | default({}) }}"
  lock: "{{ __tensorflow_gpu_locked | default({}) }}"
  fetch: "{{ __tensorflow_gpu_fetched | default({}) }}"
  runtime: "{{ __maclab_runtime | default({}) }}"
  web_driver: "{{ __nvidia_driver_web | default({}) }}"
  enabler: "{{ __nvidia_driver_egpu | default({}) }}"
  cuda_driver: "{{ __nvidia_driver_cuda | default({}) }}"
  reboot: "{{ __nvidia_driver_rebooted | default({}) }}"
  resurvey: "{{ __nvidia_driver_surveyed | default({}) }}"
  waiting: "{{ __nvidia_driver_waiting | default({}) }}"
  toolkit: "{{ __cuda_toolkit_installed | default({}) }}"
  cudnn: "{{ __cudnn_installed | default({}) }}"
  build: "{{ __tensorflow_gpu_built | default({}) }}"
  wait: "{{ __tensorflow_gpu_waited | default({}) }}"
  verify: "{{ __tensorflow_gpu_verified | default({}) }}"
  cure: "{{ __tensorflow_gpu_cured | default({}) }}"
  reverify: "{{ __tensorflow_gpu_reverified | default({}) }}"
  switch: "{{ __tensorflow_gpu_switched | default({}) }}"
  links: "{{ __dyld_env_linked | default({}) }}"
  shell: "{{ __dyld_env_shell | default({}) }}"
