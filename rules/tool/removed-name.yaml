version: 1
id: tool/removed-name
severity: error
summary: A name that the version given by --spec no longer has
check: tool/names-fit-version
with: {status: removed, version_tests: 'HAVE|HAS_|VERSION|_OPENMP'}
message: "{name} was removed in OpenMP {version}{advice}"
why: The tool does not compile against a header of that version.
reference: OpenMP 6.0 Appendix B
fails:
  - {code: "ompt_sync_region_t kind = ompt_sync_region_barrier;\n", spec: "6.0"}
passes:
  - code: |
      #if HAVE_OLD_BARRIER_KINDS
      ompt_sync_region_t kind = ompt_sync_region_barrier;
      #endif
    spec: "6.0"
