version: 1
id: tool/defined-enumerator
severity: warning
summary: An OMPT enumerator or type is tested with defined or ifdef
check: code/pattern
with:
  pattern: [defined($NAME), defined $NAME, '#ifdef $NAME', '#elifdef $NAME']
  scope: directives
  in_interface: [NAME]
  not_defined_here: [NAME]
  at: NAME
message: "{name} is {name_kind}, not a macro, so it is never defined"
why: >-
  The preprocessor knows only macros. The test gives the same answer with every header, so the code
  for newer runtimes is never compiled. Test for the name when the build is configured instead.
reference: ISO C 2011 §6.10.1
fails:
  - code: |
      int is_loop(ompt_work_t type) {
      #if defined(ompt_work_loop_static)
        if (type == ompt_work_loop_static) return 1;
      #endif
        return type == ompt_work_loop;
      }
    line: 2
passes:
  - code: |
      #if !defined(ompt_work_loop_static)
      #define ompt_work_loop_static 10
      #endif
      #ifdef ompt_data_none
      ompt_data_t empty = ompt_data_none;
      #endif
