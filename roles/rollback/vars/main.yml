---
__rollback_steps:
  previous: "{{ __rollback_found }}"
  verify: "{{ __rollback_verified }}"
  switch: "{{ __rollback_switched }}"
  shell: "{{ __dyld_env_shell }}"
  links: "{{ __dyld_env_linked }}"
  user_tools: "{{ __rollback_user_tools }}"
  cluster: "{{ __rollback_cluster }}"
