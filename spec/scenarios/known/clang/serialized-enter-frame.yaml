version: 1
summary: The encountering task keeps the frame of the call that began the region.
inquire: true
steps: [{parallel: {if: false}}]
