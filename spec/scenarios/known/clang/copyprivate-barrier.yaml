version: 1
summary: The barrier that closes the construct is not reported as a worksharing barrier.
needs: [sync_region]
steps: [{parallel: {steps: [{single: {copyprivate: true}}]}}]
