version: 1
summary: These are `reduction`, the end of a serialized region, a discarded task, and in older releases
  the end of `critical`.
inquire: true
steps: [{parallel: {if: false}}]
