version: 1
summary: From OpenMP 6.0 on, omp_target_memset is reported as such.
needs: [target_data_op_emi]
ignore: [target.task]
steps:
  - target
  - target_memory: {memset: true}
