version: 1
id: header/unfinished-version
severity: warning
summary: The header has most of what a version added, but not all
check: header/absences
with: {kind: unfinished}
message: "{owner} lacks {expected}, from OpenMP {since}; the header otherwise follows {version}"
why: >-
  A tool cannot use one name's presence to tell the version. It is a warning because a header
  does not say which version it claims; with --spec it is an error.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_scope_begin = 1, ompt_scope_end = 2 } ompt_scope_endpoint_t;
      typedef enum { ompt_warning = 1, ompt_fatal = 2 } ompt_severity_t;
    says: otherwise follows 5.1
passes:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_scope_begin = 1, ompt_scope_end, ompt_scope_beginend } ompt_scope_endpoint_t;
      typedef enum { ompt_warning = 1, ompt_fatal = 2 } ompt_severity_t;
