version: 1
id: emit/wrong-task
severity: error
summary: An event names another task than the one it is about
check: emit/names-the-right-task
message: "in {event}, {fault}"
why: >-
  A tool builds its tree of tasks from these arguments. A task that creates itself, or a parent
  that does its child's work, corrupts that tree.
reference: OpenMP 6.0 §34.4, §34.5
fails:
  - path: kmp.cpp
    code: |
      void create(kmp_taskdata_t *parent, kmp_taskdata_t *task) {
        ompt_task_info_t *info = &task->ompt_task_info;
        if (ompt_enabled.ompt_callback_task_create)
          ompt_callbacks.ompt_callback(ompt_callback_task_create)(
              &info->task_data, &info->frame, &task->ompt_task_info.task_data, ompt_task_explicit, 0, 0);
      }
    line: 5
  - path: kmp.cpp
    code: |
      void discard(void) {
        ompt_task_info_t *info = __ompt_get_task_info_object(1);
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              &info->task_data, ompt_cancel_taskgroup | ompt_cancel_discarded_task, 0);
      }
    line: 5
  - path: kmp.cpp
    code: |
      void create(int gtid) {
        kmp_taskdata_t *parent = __kmp_threads[gtid]->th.th_current_task;
        if (ompt_enabled.ompt_callback_task_create)
          ompt_callbacks.ompt_callback(ompt_callback_task_create)(
              data, &parent->info.frame, &parent->info.task_data, ompt_task_explicit, 0, 0);
      }
    line: 5
passes:
  - path: kmp.cpp
    code: |
      void create(kmp_taskdata_t *parent, kmp_taskdata_t *task) {
        ompt_task_info_t *info = &parent->ompt_task_info;
        if (ompt_enabled.ompt_callback_task_create)
          ompt_callbacks.ompt_callback(ompt_callback_task_create)(
              &info->task_data, &info->frame, &task->ompt_task_info.task_data, ompt_task_explicit, 0, 0);
      }
  - path: kmp.cpp
    code: |
      void order(ompt_task_info_t *tasks, int i) {
        if (ompt_enabled.ompt_callback_task_dependence)
          ompt_callbacks.ompt_callback(ompt_callback_task_dependence)(
              &tasks[i].task_data, &tasks[i + 1].task_data);
      }
