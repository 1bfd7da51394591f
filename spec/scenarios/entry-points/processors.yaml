version: 1
summary: The number of processors is that of omp_get_num_procs.
steps:
  - parallel: {steps: [{ask: {about: processors}}]}
