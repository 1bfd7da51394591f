version: 1
summary: The runtime finalizes the tool without waiting for the first of the threads that serve
  `target nowait`. That thread and its initial task never end.
needs: [target_emi]
slow_workers: true
trial: {runs: 4}
ignore: [parallel.masked-pairs]
steps: [{target: {nowait: true}}]
