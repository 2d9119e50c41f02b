---
dyld_env_shell: true
