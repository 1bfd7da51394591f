version: 1
id: header/signature
severity: error
summary: A callback or entry point is declared with the wrong signature
check: header/signatures
message: "in {name}, {part} is {found}; it must be {expected}"
why: These functions cross between runtime and tool as untyped pointers, so nothing else checks them.
reference: OpenMP 5.0 §4.5 and §4.6
fails:
  - path: omp-tools.h
    code: |
      typedef void (*ompt_callback_device_unload_t)(int device_num, int module_id);
passes:
  - path: omp-tools.h
    code: |
      typedef void (*ompt_callback_device_unload_t)(int device, uint64_t);
