version: 1
summary: Fortran's workshare construct is reported as such.
needs: [work]
steps:
  - parallel: {steps: [workshare]}
