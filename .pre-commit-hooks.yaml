- id: ompt-lint
  name: ompt-lint
  description: Check OMPT headers, runtime sources, tools, tests and OpenMP loop directives.
  entry: ompt-lint check
  language: python
  files: &sources '(?i)\.(c|cc|cpp|cxx|c\+\+|cu|hip|h|hh|hpp|hxx|inc|def|cl|td|f|for|ftn|fpp|f77|f90|f95|f03|f08|f18)(\.(var|in|cmake))?$'
  require_serial: true # ompt-lint runs its own workers, which share parsed headers.

- id: ompt-lint-diff
  name: ompt-lint (new findings)
  description: The same and the review rules, but only the findings that the commit causes.
  entry: ompt-lint check --diff HEAD
  language: python
  files: *sources
  require_serial: true
