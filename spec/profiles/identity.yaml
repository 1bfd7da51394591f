# Names that tell code for a draft of OMPT, from before OpenMP 5.0, from code for the standard.
# Schema: ../schema/identity.yaml.
version: 1
only_in_drafts:
  [ompt_event_t, ompt_task_id_t, ompt_parallel_id_t, ompt_thread_id_t, ompt_get_task_id_t,
   ompt_get_parallel_id_t, ompt_get_task_frame_t, ompt_get_idle_frame_t, ompt_enumerate_state_t,
   ompt_fns_t, ompt_invoker_t, ompt_invoker_program, ompt_invoker_runtime, ompt_thread_type_t,
   ompt_task_type_t, ompt_work_type_t, ompt_target_type_t, ompt_mutex_kind_t,
   ompt_sync_region_kind_t, ompt_task_dependence_t, ompt_callback_idle,
   ompt_callback_task_dependences, ompt_cancel_do, ompt_task_others, omp_frame_t, omp_wait_id_t,
   omp_state_t, ompt_task_dependence_type_t, ompt_target_data_transfer_to_dev,
   ompt_target_data_transfer_from_dev]
only_in_the_standard:
  [ompt_sync_region_t, ompt_mutex_t, ompt_work_t, ompt_dependence_t, ompt_callback_dependences,
   ompt_parallel_flag_t, ompt_parallel_team, ompt_parallel_invoker_program, ompt_cancel_loop,
   ompt_task_switch, ompt_callback_dispatch, ompt_callback_reduction, ompt_target_t]
