version: 1
findings:
- rule: crash
  what: aborts
  within: on_thread
- rule: crash
  what: ends the process
  within: on_command
- rule: crash
  what: goes through a null pointer
  within: on_switch
- rule: memory-growth
- rule: openmp-in-callback
  what: omp_get_thread_num
- rule: wrong-lookup
  what: ompt_get_sate
