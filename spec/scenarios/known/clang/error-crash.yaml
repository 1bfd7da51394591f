version: 1
summary: A warning at execution gives a segmentation fault.
steps: [error]
