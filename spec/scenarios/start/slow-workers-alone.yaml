version: 1
summary: A worker that is late reports the end of its region, when that callback is the only one registered.
for_each: callback
callbacks: [implicit_task, sync_region, sync_region_wait]
slow_workers: true
steps: [parallel, parallel, parallel]
