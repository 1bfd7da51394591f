version: 1
summary: With `grainsize` it creates tasks without end. libgomp runs nothing.
steps:
- taskloop: {iterations: 0, stride: 2}
