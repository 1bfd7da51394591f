version: 1
id: tool/name-too-new
severity: warning
summary: A name that the version given by --spec does not have yet
check: tool/names-fit-version
with: {status: not-yet, version_tests: 'HAVE|HAS_|VERSION|_OPENMP'}
message: "{name} was added only in OpenMP {version}"
why: The tool does not compile against a header that keeps strictly to the older version.
reference: OpenMP 5.2 Appendix B
fails:
  - {code: "ompt_work_t type = ompt_work_loop_static;\n", spec: "5.1"}
passes:
  - {code: "ompt_work_t type = ompt_work_loop_static;\n", spec: "5.2"}
