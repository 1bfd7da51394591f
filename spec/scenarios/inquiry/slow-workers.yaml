version: 1
summary: A worker that leaves one region only when the next has begun.
inquire: true
slow_workers: true
steps: [parallel, parallel, parallel]
