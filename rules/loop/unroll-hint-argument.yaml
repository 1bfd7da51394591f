version: 1
id: loop/unroll-hint-argument
severity: error
summary: An OpenCL unroll hint's factor is not one positive integer constant.
check: loop/problem
with:
  kind: unroll-hint-argument
message: "bad factor of 'opencl_unroll_hint': {cause}"
why: The compiler needs the factor to make the copies. 1 disables unrolling; without a factor the
  compiler chooses.
reference: OpenCL C 2.0, 6.11.5 Specifying Attribute For Unrolling Loops
fails:
- code: |
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(n)))
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  path: example.cl
- code: |
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(0)))
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  path: example.cl
- code: |
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(2, 4)))
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  path: example.cl
passes:
- code: |
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint))
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  path: example.cl
- code: |
    kernel void f(int n, global int *a) {
      __attribute__((opencl_unroll_hint(2 * 2)))
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  path: example.cl
