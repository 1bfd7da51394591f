version: 1
summary: It happens on the primary thread of a combined `parallel for`, and after a serialized region
  inside another.
inquire: true
steps: [{parallel: {threads: 1, steps: [{parallel: {threads: 1}}, flush]}}]
