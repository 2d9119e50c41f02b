---
- name: Link CUDA where dyld looks without any variable
  maclab.tensorflow.cuda_links:
    prefix: "{{ __maclab_reached.host.prefix }}"
    toolkit: "{{ __dyld_env_cuda.toolkit | default(omit) }}"
    cudnn: "{{ __dyld_env_cuda.cudnn | default(omit) }}"
    state: "{{ __dyld_env_cuda.state | default('present') }}"
  vars:
    ansible_become: "{{ __maclab_reached.host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_runtime.python }}"
  when:
    - __maclab_reached.host.as_root
    - __maclab_reached.host.platform == 'osx-64'
  register: __dyld_env_linked

- name: Set up bash and zsh
  maclab.tensorflow.shell_environment:
    prefix: "{{ __maclab_reached.host.prefix }}"
    system_wide: "{{ __maclab_reached.host.as_root }}"
    cuda: "{{ __dyld_env_linked.toolkit | default(none) is truthy }}"
    state: "{{ 'present' if dyld_env_shell | bool else 'absent' }}"
  vars:
    ansible_become: "{{ __maclab_reached.host.escalate }}"
    ansible_python_interpreter: "{{ __maclab_runtime.python }}"
  when: __dyld_env_linked is reachable
  register: __dyld_env_shell
