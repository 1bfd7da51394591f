version: 1
summary: So do `omp_get_wtime`, `omp_in_final`, `omp_get_num_devices` and `omp_get_initial_device`.
cold: true
steps: [{routine: {name: omp_get_thread_num}}]
