version: 1
summary: Another task on the same thread acquires the lock, and `nest_lock` reports that.
steps:
- lock:
    nest: true
    steps:
    - task:
        if: false
        steps: [failed_test]
