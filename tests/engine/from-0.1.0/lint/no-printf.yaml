version: 1
id: acme/no-printf
severity: warning
summary: printf in a tool
check: text/forbidden-pattern
with: {pattern: '\bprintf\b', replacement: acme_log, paths: ["*.c"]}
message: "{found} takes a lock"
why: Callbacks run inside the runtime.
reference: The Acme style guide
fails:
  - {code: "printf(a);", fixed: "acme_log(a);"}
passes:
  - {code: "fprintf(a);"}
