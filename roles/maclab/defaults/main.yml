---
maclab_prefix: /opt/maclab
maclab_lock_dir: "{{ inventory_dir | default('.', true) }}/locks"
maclab_cache_dir: ~/.cache/maclab
maclab_report_dir: reports
maclab_full_pass: false
maclab_index_url:
maclab_conda_channel: conda-forge
maclab_proxy_url:
maclab_platform:
maclab_own_variables: []
