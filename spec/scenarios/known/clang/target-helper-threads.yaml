version: 1
summary: After `target nowait`, threads without a `thread_begin` dispatch events, and the target task
  is flagged as an explicit one.
needs: [target_emi]
ignore: [parallel.masked-pairs]
steps: [{target: {nowait: true}}]
