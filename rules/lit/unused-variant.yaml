version: 1
id: lit/unused-variant
severity: warning
summary: A test branches on a macro that no RUN line defines
check: lit/variants-are-built
with:
  predefined: '_|KMP_|LIBOMP_|OMPT_|WIN32|NDEBUG$|DEBUG$|linux$|unix$|(RTLD|CLOCK|MAP|PTHREAD|SYS|O|M)_|SIG[A-Z]+$|PRI[a-zX]|(U?INT\w*|U?L?LONG|SIZE|PATH)_MAX$'
message: "no RUN line defines {macro}, so this variant is never built"
why: The variant looks tested and is not.
reference: lit's RUN lines
fails:
  - path: reduce.c
    code: |
      // RUN: %libomp-compile-and-run
      // REQUIRES: ompt
      #ifdef NOWAIT
      #define CLAUSE nowait
      #endif
    line: 3
passes:
  - path: reduce.c
    code: |
      // RUN: %libomp-compile-and-run
      // RUN: %libomp-compile -DNOWAIT && %libomp-run
      // REQUIRES: ompt
      #if defined(NOWAIT) && !defined(_WIN32)
      #define CLAUSE nowait
      #endif
  - path: t.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      // REQUIRES: ompt
      #if __has_feature(thread_sanitizer) or defined(RTLD_NEXT) or true
      #endif
