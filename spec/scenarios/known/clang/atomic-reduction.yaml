version: 1
summary: Small teams take this method by default. The critical, tree and one-thread methods are reported.
needs: [reduction]
reduction_method: atomic
steps:
- parallel: {reduction: true}
