version: 1
summary: '`libomptarget` opens `libomp.so` by that name. Debian keeps that link in LLVM''s own `lib`
  folder, which is not on the search path unless you put it on `LD_LIBRARY_PATH`.'
needs: [target_emi]
steps: [target]
