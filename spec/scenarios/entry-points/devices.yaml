version: 1
summary: With offloading, the numbers of devices are those of the routines.
cold: true
callbacks: [thread_begin, thread_end, implicit_task]
steps:
  - target
  - ask: {about: devices}
