version: 1
summary: It points into the call that began the region, which is over when the body runs.
inquire: true
steps: [{parallel: {threads: 1, steps: [{parallel: {if: false, steps: [barrier]}}]}}]
