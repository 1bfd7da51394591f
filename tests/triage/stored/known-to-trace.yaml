version: 1
causes:
- requirement: addresses.given
  rule: wrong-argument
  subject: codeptr_ra
  found: 'NULL'
- requirement: frames.boundary
  rule: wrong-argument
  subject: enter_frame
  found: an inner frame of the runtime
- requirement: frames.enter-in-runtime
  rule: wrong-argument
  subject: enter_frame
  found: not set
- requirement: frames.kind-flag
  rule: wrong-argument
  subject: enter_frame_flags
  found: runtime
- requirement: frames.order
  rule: wrong-argument
  subject: enter_frame of level N in flush
  found: a frame that has returned
- requirement: frames.order
  rule: wrong-argument
  subject: exit_frame of level N in flush
  found: a frame that has returned
- deviation: clang/static-chunks
  reason: A static schedule dispatches only each thread's first chunk
- deviation: clang/taskloop-address
  reason: A taskloop's return address lies in the runtime
