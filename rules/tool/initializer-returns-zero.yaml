version: 1
id: tool/initializer-returns-zero
severity: error
summary: The initializer registers callbacks and then returns 0
check: tool/initializer-result
message: "{function} registers callbacks and returns 0, which switches the tool off"
why: Unlike most C functions, the initializer reports success with a value other than 0.
reference: OpenMP 5.0 §4.5.1.1
fails:
  - code: |
      int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
        report(ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush));
        return 0;
      }
      ompt_start_tool_result_t result = {start, finish, {0}};
    line: 3
  - code: |
      int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
        ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush);
        return 0;
      }
    line: 3
  - path: tool.cpp
    code: |
      extern "C" ompt_start_tool_result_t *ompt_start_tool(unsigned int, const char *) {
        static ompt_start_tool_result_t result = {
            [](ompt_function_lookup_t, int, ompt_data_t *) -> int {
              report(ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush));
              return 0;
            },
            [](ompt_data_t *) {}, {0}};
        return &result;
      }
    line: 5
passes:
  - code: |
      int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
        if (ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush) == ompt_set_always)
          return 1;
        return 0;
      }
      ompt_start_tool_result_t result = {start, finish, {0}};
  - code: |
      int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
        int count = 0;
        if (ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush) > 1) count++;
        return count;
      }
  - path: tool.cpp
    code: |
      int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
        bool ready = false;
        report(ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush), ready);
        return ready;
      }
  - code: |
      int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
        int answer = ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush);
        RETURN_IF(answer == ompt_set_always, 1);
        return 0;
      }
