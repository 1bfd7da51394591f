version: 1
id: emit/stub-arity
severity: error
summary: A macro's no-op stub takes other arguments than the real macro
check: emit/stub-arity
message: "the stub {found} does not take the arguments of {expected}"
why: Every use of the macro stops compiling in the build that gets the stub.
reference: ISO C 2011 §6.10.3
fails:
  - path: kmp_dispatch.cpp
    code: |
      #if OMPT_SUPPORT && OMPT_OPTIONAL
      #define OMPT_LOOP_DISPATCH(lb, ub, st, status) dispatch(lb, ub, st, status)
      #else
      #define OMPT_LOOP_DISPATCH(lb, ub, st)
      #endif
    line: 4
passes:
  - path: kmp_dispatch.cpp
    code: |
      #if OMPT_SUPPORT && OMPT_OPTIONAL
      #define OMPT_LOOP_DISPATCH(lb, ub, st, status) dispatch(lb, ub, st, status)
      #else
      #define OMPT_LOOP_DISPATCH(...)
      #endif
