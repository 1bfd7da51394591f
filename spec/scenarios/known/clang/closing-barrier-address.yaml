version: 1
summary: Only the primary thread can name the region's source line.
inquire: true
steps: [parallel]
