---
__maclab_sources:
  cache_dir: "{{ maclab_cache_dir }}"
  index_url: "{{ maclab_index_url }}"
  conda_channel: "{{ maclab_conda_channel }}"
  proxy_url: "{{ maclab_proxy_url }}"
  search_dirs: ["{{ inventory_dir | default('.', true) }}"]
