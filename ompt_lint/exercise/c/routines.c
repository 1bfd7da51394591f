/* What the OpenMP routines need, which tools call although they should not. */

static void called(const char *routine) {
  start_on_demand();
  if (me->is_in_handler) refuse_in_handler(routine);
  else if (me->doing) misuse("openmp-in-callback", routine);
}

static int is_in_team(const object_t *task) { return task && task->outer && !(task->flags & ompt_task_initial); }
static int team_size(const object_t *task) { return is_in_team(task) ? task->team_size : 1; }

static int levels(int least_size) {
  int count = 0;
  for (const object_t *task = me->task; is_in_team(task); task = task->region->storage ? task->outer : NULL)
    count += task->team_size >= least_size;
  return count;
}

static const object_t *task_at(int level) {
  const object_t *task = me->task;
  for (int depth = levels(1); task && depth > level; depth--) task = task->outer;
  return task;
}

/* The tool's own locks. Only one thread plays at a time, but its helper threads may run too. */
static long test_lock(int *lock) { return !__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE) && (learn_what_others_did(), 1); }
static long set_lock(int *lock) { while (!test_lock(lock)) sched_yield(); return 0; }
static long unset_lock(int *lock) { return tell_others(), __atomic_store_n(lock, 0, __ATOMIC_RELEASE), 0; }

/* A region of the tool's own would need a real runtime. */
static long leave_play(void) { say("left"), _exit(0); return 0; }
