version: 1
requirements:
  - id: locks.acquire-first
    says: mutex_acquired or nest_lock follows each request that waits, with its kind and wait id
    section: "28.3"
    order:
      first: {event: mutex_acquire}
      then: [{event: mutex_acquired}, {event: nest_lock, endpoint: ompt_scope_begin}]
      agree: [kind, wait_id]
      # A test may fail, and a stand-alone ordered construct acquires nothing.
      must_continue: {kind: {not: [ompt_mutex_test_lock, ompt_mutex_test_nest_lock, ompt_mutex_ordered]}}
      interrupted_by: {event: [mutex_released, lock_destroy, lock_init, nest_lock, implicit_task, sync_region, work]}
  - id: locks.held
    says: a mutex is released once by its holder, after every nested release
    section: "28.4"
    lifetime:
      of: wait id
      absent: not held
      must_leave: [entered]
      ended_by: mutex_released
      transitions:
        - at: {event: mutex_acquired, kind: [ompt_mutex_lock, ompt_mutex_test_lock]}
          key: &mine [owner, wait_id]
          from: [absent, held]
          to: held
        - at: {event: mutex_acquired, kind: [ompt_mutex_nest_lock, ompt_mutex_test_nest_lock]}
          key: *mine
          from: [absent]
          to: held as a nestable lock
        - at: {event: mutex_acquired, kind: [ompt_mutex_critical, ompt_mutex_atomic]}
          key: *mine
          from: [absent]
          to: entered
        - {at: {event: nest_lock, endpoint: ompt_scope_begin}, key: *mine, from: [held as a nestable lock], depth: 1}
        - {at: {event: nest_lock, endpoint: ompt_scope_end}, key: *mine, from: [held as a nestable lock], depth: -1}
        - {at: {event: mutex_released, kind: ompt_mutex_lock}, key: *mine, from: [held, entered], to: absent}
        - at: {event: mutex_released, kind: ompt_mutex_nest_lock}
          key: *mine
          from: [held as a nestable lock]
          to: absent
        - at: {event: mutex_released, kind: [ompt_mutex_critical, ompt_mutex_atomic]}
          key: *mine
          from: [entered]
          to: absent
        - {at: {event: lock_destroy}, key: *mine, from: [absent]}
  - id: locks.lifetime
    says: a lock is used between lock_init and lock_destroy, as the kind it was made
    section: "28.1"
    across_threads: true
    lifetime:
      of: lock
      absent: not initialized or already destroyed
      transitions:
        # A program may drop a lock without destroying it, and reuse its storage.
        - {at: {event: lock_init, kind: ompt_mutex_lock}, key: [wait_id], from: &any [absent, simple, nestable], to: simple}
        - {at: {event: lock_init, kind: ompt_mutex_nest_lock}, key: [wait_id], from: *any, to: nestable}
        # ompt_mutex_lock is left out: it is also the less specific kind of critical and ordered.
        - {at: {event: mutex_acquire, kind: ompt_mutex_test_lock}, key: [wait_id], from: [simple]}
        - {at: {event: mutex_acquire, kind: [ompt_mutex_nest_lock, ompt_mutex_test_nest_lock]}, key: [wait_id], from: [nestable]}
        - {at: {event: lock_destroy, kind: ompt_mutex_lock}, key: [wait_id], from: [simple], to: absent}
        - {at: {event: lock_destroy, kind: ompt_mutex_nest_lock}, key: [wait_id], from: [nestable], to: absent}
  - id: locks.kinds
    says: init, destroy and release never have a test kind
    section: "28.4"
    values:
      - {at: {event: [lock_init, lock_destroy]}, argument: kind, is: [ompt_mutex_lock, ompt_mutex_nest_lock]}
      - {at: {event: mutex_released}, argument: kind, is: {not: [ompt_mutex_test_lock, ompt_mutex_test_nest_lock]}}
  - id: locks.init
    says: initializing a lock dispatches lock_init with its kind and hint
    section: "28.1"
  - id: locks.destroy
    says: destroying a lock dispatches lock_destroy with its kind
    section: "28.2"
  - id: locks.set
    says: setting a lock dispatches mutex_acquire, then mutex_acquired or nest_lock
    section: "28.3"
  - id: locks.test
    says: testing a lock reports ompt_mutex_test_lock or ompt_mutex_test_nest_lock
    section: "28.5"
  - id: locks.unset
    says: unsetting a lock dispatches mutex_released, or nest_lock while it stays owned
    section: "28.4"
  - id: locks.same-wait-id
    says: the events of one lock or one critical region share a wait id
    section: "33.40"
    tested_by: [{kind: [lock, critical, ordered]}]
  - id: locks.critical
    says: a critical region dispatches mutex_acquire, mutex_acquired and mutex_released
    section: "17.2"
  - id: locks.ordered
    says: an ordered region dispatches mutex_acquire, mutex_acquired and mutex_released
    section: "17.10"
  - id: locks.atomic
    says: an atomic region dispatches mutex_acquire, mutex_acquired and mutex_released
    section: "17.8.5"
    pedantic: true
  - id: locks.runtime-atomic
    says: an atomic region that the runtime guards dispatches mutex_acquire, mutex_acquired and mutex_released
    section: "17.8.5"
  - id: locks.hint
    says: hint is the one that the mutex was given, or none
    section: "34.7.7"
    covers: ["17.1"]
  - id: locks.given-hint
    says: with omp_sync_hint_none, a tool cannot tell what the program asked for
    section: "34.7.7"
    severity: note
  - id: locks.specific-kind
    says: with ompt_mutex_lock as its kind, a tool takes the region for a lock
    section: "17.2"
    severity: note
  - id: locks.doacross
    says: a stand-alone ordered construct dispatches dependences for its sink or its source
    section: "17.10.1"

patterns:
  lock:
    let: &kinds
      plain:
        - {is: ompt_mutex_lock, when: {nest: false}}
        - {is: ompt_mutex_nest_lock, when: {nest: true}}
      tested:
        - {is: ompt_mutex_test_lock, when: {nest: false}}
        - {is: ompt_mutex_test_nest_lock, when: {nest: true}}
    sequence:
      - {when: {shared: false}, expect: {event: lock_init, kind: $plain, hint: $hint_value}, by: locks.init}
      - {when: {test: false}, use: lock_request, with: {kind: $plain}, by: locks.set}
      - {when: {test: true}, use: lock_request, with: {kind: $tested}, by: locks.test}
      - {when: {ran: true}, optional: [body]}
      - when: {ran: true}
        times: $inner_depth
        repeat: [{expect: {event: nest_lock, endpoint: ompt_scope_end}, by: locks.unset}]
      - {when: {ran: true}, expect: {event: mutex_released, kind: $plain}, by: locks.unset}
      - {when: {shared: false}, expect: {event: lock_destroy, kind: $plain}, by: locks.destroy}
  lock_request:
    sequence:
      - {expect: {event: mutex_acquire, kind: $kind}, also: &hint [{by: locks.hint, hint: [0, $hint_value]}]}
      - {when: {ran: true}, expect: {event: mutex_acquired, kind: $kind}}
      - when: {ran: true}
        times: $inner_depth
        repeat:
          - {expect: {event: mutex_acquire, kind: $kind}, also: *hint}
          - {expect: {event: nest_lock, endpoint: ompt_scope_begin}}
  failed_test:
    let: *kinds
    sequence:
      - {expect: {event: mutex_acquire, kind: $tested}, by: locks.test}
  # "A less specific kind is acceptable" for these three constructs.
  mutex:
    sequence:
      - expect: {event: mutex_acquire, kind: [$kind, ompt_mutex_lock]}
        also:
          - &specific {by: locks.specific-kind, kind: $kind}
          - {by: locks.hint, hint: [0, $hint_value]}
          - {by: locks.given-hint, when: {hint_value: {not: [0]}}, hint: {not: [0]}}
      - {expect: {event: mutex_acquired, kind: [$kind, ompt_mutex_lock]}, also: [*specific]}
      - {when: {ran: true}, optional: [body]}
      - {expect: {event: mutex_released, kind: [$kind, ompt_mutex_lock]}, also: [*specific]}
  critical:
    sequence: [{use: mutex, with: {kind: ompt_mutex_critical}, by: locks.critical}]
  ordered:
    sequence: [{use: mutex, with: {kind: ompt_mutex_ordered, hint_value: 0}, by: locks.ordered}]
  atomic:
    sequence:
      - {when: {locked: false}, use: mutex, with: &atomic {kind: ompt_mutex_atomic, hint_value: 0}, by: locks.atomic}
      - {when: {locked: true}, use: mutex, with: *atomic, by: locks.runtime-atomic}
  doacross:
    ambient:
      - {event: [mutex_acquire, mutex_acquired, mutex_released], kind: ompt_mutex_ordered}
    sequence:
      # The first iteration's sink names no iteration, so the clause is ignored.
      - {when: {first: true}, optional: [&sink {expect: {event: dependences, ndeps: $dimensions}, by: locks.doacross}]}
      - {when: {first: false}, expect: {event: dependences, ndeps: $dimensions}, by: locks.doacross}
      - body
      - *sink
