---
all:
  hosts:
    bare1:
      tensorflow_gpu_verison: "1.1.0"
