version: 1
id: lit/unknown-feature
severity: warning
summary: REQUIRES, UNSUPPORTED or XFAIL names a feature that the suite never has
check: lit/features-exist
message: "{keyword} names '{feature}', which this suite never defines{hint}"
why: >-
  lit takes an unknown feature as absent. Under REQUIRES the test never runs; under UNSUPPORTED or
  XFAIL the exception never applies. It is a warning because a site may add features.
reference: lit's REQUIRES, UNSUPPORTED and XFAIL
fails:
  - path: flush.c
    code: |
      // RUN: %libomp-compile-and-run
      // REQUIRES: ompt
      // UNSUPPORTED: gnu
    line: 3
passes:
  - path: flush.c
    files: {lit.cfg: "config.available_features.add('ompt')\nconfig.available_features.add('numa')\n"}
    code: |
      // RUN: %libomp-compile-and-run
      // REQUIRES: ompt && !numa
      // UNSUPPORTED: gcc-4, clang-3.8
