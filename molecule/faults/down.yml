---
all:
  hosts:
    down1:
    down2:
