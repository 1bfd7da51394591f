version: 1
requirements:
  - id: target.device-lifetime
    says: a device is initialized before it is used, and finalized once
    section: "35.1"
    across_threads: true
    lifetime:
      of: device
      absent: not initialized or already finalized
      must_leave: [initialized]
      ended_by: device_finalize
      transitions:
        - {at: {event: device_initialize}, key: [device_num], from: [absent], to: initialized}
        - {at: {event: [device_load, device_unload, buffer_request, buffer_complete]}, key: [device_num], from: [initialized]}
        - {at: {event: device_finalize}, key: [device_num], from: [initialized], to: absent}
  - id: target.module-lifetime
    says: code is unloaded from a device once, after it was loaded
    section: "35.4"
    across_threads: true
    lifetime:
      of: module
      absent: not loaded
      transitions:
        - {at: {event: device_load}, key: [device_num, module_id], from: [absent, loaded], to: loaded}
        - {at: {event: device_unload}, key: [device_num, module_id], from: [loaded], to: absent}
  - id: target.buffer-lifetime
    says: buffer_complete returns only what buffer_request provided, and every buffer comes back
    section: "35.6"
    tested_by: &traced [{inquire: true, kind: target}]
    covers: ["37.7"]
    inquiry: {check: device_buffers}
  - id: target.pairs
    says: a device construct begins and ends on one thread, with the same arguments
    section: "35.8"
    bracket:
      begin: {event: target_emi, endpoint: ompt_scope_begin}
      end: {event: target_emi, endpoint: ompt_scope_end}
      agree: [kind, device_num, task_data, target_task_data, target_data]
  - id: target.plain-pairs
    says: a device construct begins and ends on one thread, with the same arguments
    section: "35.8"
    bracket:
      begin: {event: target, endpoint: ompt_scope_begin}
      end: {event: target, endpoint: ompt_scope_end}
      agree: [kind, device_num, task_data, target_id]
  - id: target.data-op-pairs
    says: a data operation's begin and end agree
    section: "35.7"
    bracket:
      begin: {event: target_data_op_emi, endpoint: ompt_scope_begin}
      end: {event: target_data_op_emi, endpoint: ompt_scope_end}
      agree: [optype, target_task_data, target_data, host_op_id, src_device_num, dest_device_num, bytes]
  - id: target.submit-pairs
    says: a submission's begin and end agree
    section: "35.10"
    bracket:
      begin: {event: target_submit_emi, endpoint: ompt_scope_begin}
      end: {event: target_submit_emi, endpoint: ompt_scope_end}
      agree: [target_data, host_op_id, requested_num_teams]
  - id: target.inside
    says: a submission or a mapping lies inside its device construct and carries its data
    section: "15.8"
    nesting:
      at: [{event: [target_submit_emi, target_map_emi]}]
      inside: [target.pairs]
      agree: [target_data]
  - id: target.plain-inside
    says: a submission or a mapping lies inside its device construct and carries its id
    section: "15.8"
    nesting:
      at: [{event: [target_submit, target_map]}]
      inside: [target.plain-pairs]
      agree: [target_id]
  - id: target.connected
    says: >-
      the offloading library cannot open the runtime, so this installation gives no device events
      although it promises them; put the folder of libomp.so on LD_LIBRARY_PATH
    section: "32.2.4"
    tested_by: [{kind: target}]
    severity: warning
    values:
      - {at: {event: unconnected}, argument: library, is: null, rule: missing-event, problem: device-events}
  - id: target.region
    says: a device construct dispatches the target callback with its kind
    section: "15.8"
  - id: target.submit
    says: a target region reports its submission to the device
    section: "15.8"
  - id: target.task
    says: a device construct dispatches task_create with ompt_task_target
    section: "15.8"
  - id: target.data-op
    says: a construct's data operations carry its data, and move what its clauses name
    section: "35.7"
  - id: target.device-numbers
    says: a device construct and its data operations name the devices that the program does
    section: "35.8"
    tested_by: [{kind: [target, target_data, target_memory]}]
  - id: target.allocated-address
    says: at the end of an allocation, the device's address is that of the memory
    section: "35.7"
    tested_by: [{kind: [target, target_data, target_memory]}]
  - id: target.mappings
    says: target_map gives no direction that the map clause lacks
    section: "35.9"
    tested_by: [{kind: target}]
  - id: target.memset
    says: omp_target_memset dispatches a data operation of the type memset
    section: "35.7"
    since: "6.0"
  - id: target.memory-routines
    says: a device memory routine dispatches the data operation that it performs
    section: "35.7"
    covers: ["25.7"]
    since: "5.1"
  - id: target.tracing-entry-points
    says: a device that offers a lookup has every tracing entry point
    section: "36.1"
    tested_by: *traced
    covers: ["32.2.5", "35.1"]
    inquiry: {check: answer, entries: [device lookup]}
  - id: target.trace-records
    says: a traced device hands over the record of each submission and copy before it is finalized
    section: "35.2"
    tested_by: *traced
    covers: ["32.2.5", "35.5", "35.6", "37.4", "37.11", "37.12", "37.13"]
    needs: [target_emi, target_submit_emi]
    inquiry: {check: device_records}
  - id: target.record-id
    says: a trace record has the host_op_id that the tool gave its operation
    section: "35.10"
    tested_by: *traced
    needs: &announced [target_emi, target_submit_emi, target_data_op_emi]
    inquiry: {check: record_id}
  - id: target.record-device
    says: buffer_complete names the device whose records it brings
    section: "35.6"
    tested_by: *traced
    needs: *announced
    inquiry: {check: record_device}
  - id: target.record-values
    says: a trace record has the values of its callback
    section: "35.7"
    tested_by: *traced
    needs: *announced
    inquiry:
      check: record_values
      fields: [optype, src_device_num, dest_device_num, bytes, requested_num_teams]
  - id: target.record-thread
    says: without a thread_id, a tool cannot tell from a trace record who began the operation
    section: "33.26"
    severity: note
    tested_by: *traced
    inquiry: {check: record_thread}
  - id: target.record-times
    says: an operation in a trace record does not end before it starts
    section: "35.7"
    tested_by: *traced
    inquiry: {check: record_times}
  # A device may read its clock and stamp its records by different means, so this only warns.
  - id: target.record-clock
    says: by the device's clock, an operation lies between its callback and the delivery of its record
    section: "37.2"
    severity: warning
    tested_by: *traced
    needs: *announced
    inquiry: {check: record_clock}
  - id: target.translated-time
    says: ompt_translate_time gives the time of omp_get_wtime
    section: "37.3"
    tested_by: [{about: device_time}]
    inquiry: {check: answer, entries: [ompt_translate_time]}
  - id: target.halted-trace
    says: a device records nothing while its tracing is paused or stopped
    section: "37.8"
    tested_by: [{about: [pause_trace, stop_trace]}]
    needs: *announced
    inquiry: {check: halted_records}
  - id: target.repeated-pause
    says: a redundant pause or resume has the result of the one before
    section: "37.8"
    tested_by: [{about: pause_trace}]
    inquiry: {check: answer, entries: [ompt_pause_trace]}
  # The text sets no time, and the tool waits for two seconds.
  - id: target.flushed-trace
    says: a flush or a stop delivers the records that the device has collected
    section: "37.9"
    covers: ["37.10"]
    severity: warning
    tested_by: [{about: [flush_trace, stop_trace]}]
    needs: *announced
    inquiry: {check: flushed_records}

patterns:
  # One of the two forms is registered; the other's events drop out.
  device_construct:
    sequence:
      - expect: {event: task_create}
        by: target.task
        also: [{by: target.task, flags: {has: [ompt_task_target], lacks: [ompt_task_importing, ompt_task_exporting]}}]
      - {expect: {event: target_emi, endpoint: ompt_scope_begin, kind: $kind}, by: target.region}
      - {expect: {event: target, endpoint: ompt_scope_begin, kind: $kind}, by: target.region}
      - &data
        repeat:
          - choice:
              - [{expect: {event: target_data_op_emi}, by: target.data-op}]
              - [{expect: {event: target_data_op}, by: target.data-op}]
              - [{expect: {event: target_map_emi}, by: target.data-op}]
              - [{expect: {event: target_map}, by: target.data-op}]
      - {when: {submits: true}, expect: {event: target_submit}, by: target.submit}
      - when: {submits: true}
        choice:
          - - {expect: {event: target_submit_emi, endpoint: ompt_scope_begin}, by: target.submit}
            - {expect: {event: target_submit_emi, endpoint: ompt_scope_end}, by: target.submit}
          - [{expect: {event: target_submit_emi, endpoint: ompt_scope_beginend}, by: target.submit}]
      - *data
      - {expect: {event: target_emi, endpoint: ompt_scope_end, kind: $kind}, by: target.region}
      - {expect: {event: target, endpoint: ompt_scope_end, kind: $kind}, by: target.region}
  target:
    let:
      region:
        - {is: ompt_target, when: {nowait: false}}
        - {is: ompt_target_nowait, when: {nowait: true}}
        - {is: ompt_target, when: {nowait: true}, until: "5.1"}
    # The program waits for a deferred target task while the device's events arrive.
    ambient: &waiting
      - {event: [sync_region, sync_region_wait], kind: ompt_sync_region_taskwait}
    sequence:
      - {use: device_construct, with: {kind: $region, submits: true}}
  target_data:
    let:
      entering:
        - {is: ompt_target_enter_data, when: {nowait: false}}
        - {is: ompt_target_enter_data_nowait, when: {nowait: true}}
        - {is: ompt_target_enter_data, when: {nowait: true}, until: "5.1"}
      updating:
        - {is: ompt_target_update, when: {nowait: false}}
        - {is: ompt_target_update_nowait, when: {nowait: true}}
        - {is: ompt_target_update, when: {nowait: true}, until: "5.1"}
      exiting:
        - {is: ompt_target_exit_data, when: {nowait: false}}
        - {is: ompt_target_exit_data_nowait, when: {nowait: true}}
        - {is: ompt_target_exit_data, when: {nowait: true}, until: "5.1"}
    ambient: *waiting
    sequence:
      - {use: device_construct, with: {kind: $entering, submits: false}}
      - {when: {update: true}, use: device_construct, with: {kind: $updating, submits: false}}
      - {use: device_construct, with: {kind: $exiting, submits: false}}
  data_operation:
    sequence:
      - choice:
          - - {expect: {event: target_data_op_emi, endpoint: ompt_scope_begin, optype: $optype}}
            - {expect: {event: target_data_op_emi, endpoint: ompt_scope_end, optype: $optype}}
          - [{expect: {event: target_data_op_emi, endpoint: ompt_scope_beginend, optype: $optype}}]
      - {expect: {event: target_data_op, optype: $optype}}
  target_memory:
    sequence:
      - &alloc {use: data_operation, by: &routines target.memory-routines, with: {optype: ompt_target_data_alloc}}
      - {<<: *alloc, when: {peer: true}}
      - &to {use: data_operation, by: *routines, with: {optype: [ompt_target_data_transfer_to_device, ompt_target_data_transfer]}}
      - {when: {associate: true}, use: data_operation, by: *routines, with: {optype: ompt_target_data_associate}}
      - {when: {associate: true}, use: data_operation, by: *routines, with: {optype: ompt_target_data_disassociate}}
      - when: {memset: true}
        choice:
          - [{use: data_operation, by: target.memset, with: {optype: ompt_target_data_memset}}]
          # Earlier versions lack the routine, so nothing is asked of it.
          - [{until: "6.0", optional: [*to]}]
      # A copy between devices is one operation, or two by way of the host.
      - when: {peer: true}
        choice:
          - [&from {use: data_operation, by: *routines, with: {optype: [ompt_target_data_transfer_from_device, ompt_target_data_transfer]}}]
          - [*to]
          - [*from, *to]
      - *from
      - &delete {use: data_operation, by: *routines, with: {optype: ompt_target_data_delete}}
      - {<<: *delete, when: {peer: true}}
