version: 1
id: header/wrong-constant
severity: error
summary: A constant such as ompt_id_none has the wrong value
check: header/constant-values
message: "{name} is {found}; it must be {expected}"
why: A tool compares what the runtime passes with the value from its own header.
reference: OpenMP 5.0 §4.4.4
fails:
  - {path: omp-tools.h, code: "#define ompt_addr_none 0\n"}
passes:
  - {path: omp-tools.h, code: "#define ompt_addr_none (~0UL)\n"}
