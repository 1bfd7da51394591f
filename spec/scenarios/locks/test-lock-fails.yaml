version: 1
summary: A test that fails reports the request and no acquisition.
needs: [mutex_acquire]
steps:
  - lock:
      steps:
        - task: {if: false, steps: [failed_test]}
