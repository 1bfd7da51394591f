version: 1
id: loop/unroll-hint-placement
severity: error
summary: An OpenCL unroll hint is not on a loop.
check: loop/problem
with:
  kind: unroll-hint-placement
message: "'opencl_unroll_hint' must come right before 'for', 'while' or 'do', not '{statement}'"
why: Only a loop can be unrolled.
reference: OpenCL C 2.0, 6.11.5 Specifying Attribute For Unrolling Loops
fails:
- code: |
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(2)))
      if (n) a[0] = 1;
    }
  path: example.cl
passes:
- code: |
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(2)))
      while (n--) a[n] = 1;
    }
  path: example.cl
