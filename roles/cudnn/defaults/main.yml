---
cudnn_version:
cudnn_archive:
