---
# What goes wrong, and the less common ways in. TensorFlow 1.1 keeps it quick.
ansible:
  executor:
    args:
      ansible_playbook:
        - --inventory=${MOLECULE_PROJECT_DIRECTORY}/molecule/shared/common.yml
        - --inventory=${MOLECULE_SCENARIO_DIRECTORY}/inventory.yml
        - --limit=localhost,veteran
scenario:
  test_sequence:
    - destroy
    - create
    - converge
    - verify
    - destroy
