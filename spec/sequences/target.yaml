version: 1
requirements:
  - id: target.device-lifetime
    says: a device is initialized before it is used, and finalized once
    section: "35.1"
    across_threads: true
    lifetime:
      of: device
      absent: not initialized or already finalized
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
    says: buffer_complete returns a buffer that buffer_request provided
    section: "35.6"
    tested_by: [{inquire: true, kind: target}]
    across_threads: true
    lifetime:
      of: buffer
      absent: never provided
      transitions:
        - {at: {event: buffer_request}, key: [buffer], from: [absent, provided], to: provided}
        - {at: {event: buffer_complete}, key: [buffer], from: [provided]}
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

  - id: target.memory-routines
    says: a device memory routine dispatches the data operation that it performs
    section: "35.7"
    covers: ["25.7"]
    since: "5.1"
  - id: target.tracing-entry-points
    says: a device that offers a lookup has every tracing entry point
    section: "36.1"
    tested_by: [{inquire: true, kind: target}]
    covers: ["32.2.5", "35.1"]
    inquiry: {check: answer, entries: [device lookup]}
  - id: target.trace-records
    says: a traced device hands over the record of each submission before it is finalized
    section: "35.2"
    tested_by: [{inquire: true, kind: target}]
    covers: ["32.2.5", "35.5", "35.6", "37.4", "37.7", "37.11", "37.12", "37.13"]
    needs: [target_emi, target_submit_emi]
    inquiry: {check: device_records}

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
    ambient:
      - {event: [sync_region, sync_region_wait], kind: ompt_sync_region_taskwait}
    sequence:
      - {use: device_construct, with: {kind: $region, submits: true}}
  target_data:
    sequence:
      - {use: device_construct, with: {kind: ompt_target_enter_data, submits: false}}
      - {when: {update: true}, use: device_construct, with: {kind: ompt_target_update, submits: false}}
      - {use: device_construct, with: {kind: ompt_target_exit_data, submits: false}}
  data_operation:
    sequence:
      - choice:
          - - {expect: {event: target_data_op_emi, endpoint: ompt_scope_begin, optype: $optype}}
            - {expect: {event: target_data_op_emi, endpoint: ompt_scope_end, optype: $optype}}
          - [{expect: {event: target_data_op_emi, endpoint: ompt_scope_beginend, optype: $optype}}]
      - {expect: {event: target_data_op, optype: $optype}}
  target_memory:
    sequence:
      - {use: data_operation, by: &routines target.memory-routines, with: {optype: ompt_target_data_alloc}}
      - {use: data_operation, by: *routines, with: {optype: [ompt_target_data_transfer_to_device, ompt_target_data_transfer]}}
      - {when: {associate: true}, use: data_operation, by: *routines, with: {optype: ompt_target_data_associate}}
      - {when: {associate: true}, use: data_operation, by: *routines, with: {optype: ompt_target_data_disassociate}}
      - {use: data_operation, by: *routines, with: {optype: [ompt_target_data_transfer_from_device, ompt_target_data_transfer]}}
      - {use: data_operation, by: *routines, with: {optype: ompt_target_data_delete}}
