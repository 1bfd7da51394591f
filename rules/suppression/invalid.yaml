version: 1
id: suppression/invalid
severity: warning
summary: A suppression comment is malformed or names no rule
check: suppression/invalid
message: "this comment suppresses nothing: {cause}"
why: Its author believes that a finding is dealt with.
reference: docs/configuration.md
fails:
  - code: |
      int x; // ompt-lint: ignore[emit/wrong-knid]
    says: did you mean 'emit/wrong-kind'
  - code: |
      int x; // ompt-lint: ignore
passes:
  - code: |
      const char *advice = "// ompt-lint: ignore takes a rule id";
