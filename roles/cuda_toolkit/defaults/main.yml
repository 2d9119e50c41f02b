---
cuda_toolkit_version:
