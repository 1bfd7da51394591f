version: 1
id: tool/draft-interface
severity: note
summary: Code is written for OMPT as it was before OpenMP 5.0
check: draft/is-noted
message: "this code uses {names}, from a draft of OMPT before OpenMP 5.0, and is not judged"
why: >-
  The drafts had other types, values and signatures, so nearly every line would be reported. The
  note is given once for a project, and stands for its headers, runtime sources and tools alike.
reference: OpenMP 5.0 §4
fails:
  - code: |
      void on_begin(ompt_thread_type_t type, ompt_thread_id_t id) {}
passes:
  - code: |
      #if OLD_RUNTIME
      #define ompt_thread_t ompt_thread_type_t
      #define ompt_work_t ompt_work_type_t
      #endif
      void on_wait(ompt_sync_region_t kind, ompt_mutex_t mutex) {}
