---
- name: Take the hosts of one batch through their steps
  when: __tensorflow_gpu_plan.batch == __tensorflow_gpu_batch
  block:
    - name: Stop if an earlier batch failed
      maclab.tensorflow.batch_gate:
        state: started
        earlier: "{{ __tensorflow_gpu_lab_plan.batches[: __tensorflow_gpu_plan.batch - 1] }}"

    - name: Apply to the hosts of batch {{ __tensorflow_gpu_batch }}
      ansible.builtin.include_tasks: apply.yml

    - name: Let the next batch go on
      maclab.tensorflow.batch_gate:
        state: done
