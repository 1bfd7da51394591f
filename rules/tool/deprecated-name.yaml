version: 1
id: tool/deprecated-name
severity: warning
summary: A name that is deprecated in the version given by --spec
check: tool/names-fit-version
with: {status: deprecated, version_tests: 'HAVE|HAS_|VERSION|_OPENMP'}
message: "{name} is deprecated since OpenMP {version}{advice}"
why: A later version removes it.
reference: OpenMP 5.1 Appendix B.1
fails:
  - {code: "ompt_callbacks_t event = ompt_callback_master;\n", spec: "5.1", says: use ompt_callback_masked}
passes:
  - {code: "ompt_callbacks_t event = ompt_callback_master;\n", spec: "5.0"}
