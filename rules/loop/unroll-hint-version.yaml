version: 1
id: loop/unroll-hint-version
severity: warning
summary: An OpenCL unroll hint is used before OpenCL C 2.0.
check: loop/problem
with:
  kind: unroll-hint-version
message: "'opencl_unroll_hint' needs OpenCL C {since}, not {used}"
why: The attribute is not part of OpenCL C 1.x. clang accepts it there; another compiler need not.
reference: OpenCL C 2.0, 6.11.5 Specifying Attribute For Unrolling Loops
fails:
- code: |
    // Build with -cl-std=CL1.2
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(2)))
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  path: example.cl
passes:
- code: |
    // Build with -cl-std=CL2.0
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(2)))
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  path: example.cl
