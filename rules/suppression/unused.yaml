version: 1
id: suppression/unused
severity: warning
summary: A suppression comment hides nothing
check: suppression/unused
message: "{rule} reports nothing here; remove the comment"
why: A comment that outlives its finding will hide the next real one.
reference: docs/configuration.md
fails:
  - path: omp-tools.h
    code: |
      typedef uint64_t ompt_id_t; // ompt-lint: ignore[header/wrong-type]
passes:
  - path: omp-tools.h
    code: |
      typedef uint32_t ompt_id_t; // ompt-lint: ignore[header/wrong-type]
