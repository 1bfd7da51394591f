version: 1
id: header/wrong-type
severity: error
summary: A typedef names the wrong type, or the wrong kind of type
check: header/typedefs
message: "{name} is {found}; it must be {expected}"
why: Every signature and record that uses the typedef changes with it.
reference: OpenMP 5.0 §4.4.4
fails:
  - {path: omp-tools.h, code: "typedef uint32_t ompt_wait_id_t;\n"}
  - path: types.hpp
    code: |
      #include <cstdint>
      typedef std::uint32_t ompt_id_t;
passes:
  - {path: omp-tools.h, code: "typedef unsigned long long ompt_wait_id_t;\n"}
