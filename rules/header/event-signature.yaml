version: 1
id: header/event-signature
severity: error
summary: A macro table pairs an event with another event's signature
check: header/event-signatures
message: "{event} is listed with {found}; its signature is {expected}"
why: The runtime declares its callback pointers from the table, and calls the tool through them.
reference: OpenMP 5.0 §4.5.2
fails:
  - path: omp-tools.h
    code: |
      #define FOREACH_OMPT_EVENT(row) row(ompt_callback_lock_init, ompt_callback_mutex_t, 24)
    fixed: |
      #define FOREACH_OMPT_EVENT(row) row(ompt_callback_lock_init, ompt_callback_mutex_acquire_t, 24)
passes:
  - path: omp-tools.h
    code: |
      #define FOREACH_OMPT_EVENT(row) row(ompt_callback_lock_destroy, ompt_callback_mutex_t, 25)
