version: 1
summary: An atomic region is requested, acquired and released.
pedantic: true
ignore: [parallel.end-arguments]
needs: [mutex_acquire]
steps:
  - atomic
