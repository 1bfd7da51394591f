version: 1
id: review/citation-form
severity: warning
summary: A comment cites a specification in another form than the tree's.
check: review/citation-form
with:
  forms:
  - cites: '\b(OpenCL(?: C)?) (?:[Ss]pec(?:ification)? )?[vV]?(\d\.\d),? (?:[Ss]pec(?:ification)?,?
      )?(?:[sS]|[Ss]ection |[Ss]ec\.? |\u00a7 ?)?(\d+(?:\.\d+)+)'
    write: \1 v\2 s\3
  - cites: \bOpenMP (?:[Ss]pec(?:ification)? )?[vV]?(\d\.\d),? (?:[Ss]pec(?:ification)?,? )?(?:s|[Ss]ection
      |[Ss]ec\.? |\u00a7 ?)(\d+(?:\.\d+)+)
    write: OpenMP \1 [\2]
message: cite this as '{expected}'
why: With one form, a search finds all the code for a section.
reference: Convention of clang's sources
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    // OpenCL 2.0 section 6.11.5: the factor is positive.
  fixed: |
    // OpenCL v2.0 s6.11.5: the factor is positive.
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    // OpenCL v2.0 s6.11.5 and OpenMP 5.1 [2.11.9] agree.
