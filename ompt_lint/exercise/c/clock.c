/* With OMPT_LINT_CLOCK set, the play's threads read a clock that only the script moves.
   It lies in the past, so that no wait until one of its times is longer than meant. */

enum { MICROSECOND = 1000, MILLISECOND = 1000000, SECOND = 1000000000, PATIENT_READS = 1000 };
/* Early enough that a double holds its nanoseconds. */
static const uint64_t wall_clock_start = 1000000ull * SECOND;

/* `creep` is what has passed since the last event. Callbacks do not see it. */
static struct { uint64_t first_event, event, creep; int was_waited_for; } play_clock = {.event = SECOND};

static int is_clock_held(void) {
  static int is_wanted = -1;
  if (is_wanted < 0 && environ) is_wanted = getenv("OMPT_LINT_CLOCK") != NULL;
  if (is_wanted < 1 || is_in_setup) return 0;
  return me != &foreign_thread || syscall(SYS_gettid) == getpid();
}

static void move_clock(uint64_t milliseconds) {
  if (!play_clock.first_event) play_clock.first_event = ((play_clock.event + play_clock.creep) / SECOND + 1) * SECOND;
  uint64_t time = play_clock.first_event + milliseconds * MILLISECOND;
  if (time > play_clock.event) play_clock.event = time, play_clock.creep = 0;
}

/* It stands still in a callback. Elsewhere each reading is later, since a tool may calibrate. */
static uint64_t read_play_clock(void) {
  if (me->is_in_callback && !me->is_in_handler) {
    if (++me->clock_reads <= PATIENT_READS) return play_clock.event;
    if (!play_clock.was_waited_for++) say("unverifiable");
  }
  return play_clock.event + (play_clock.creep += MICROSECOND);
}

EXPORTED int clock_gettime(clockid_t clock, struct timespec *time) {
  int is_wall = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
  int is_steady = clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_MONOTONIC_COARSE || clock == CLOCK_BOOTTIME;
  sample_in_callback();
  if (!(is_wall || is_steady) || !is_clock_held()) return syscall(SYS_clock_gettime, clock, time);
  uint64_t now = read_play_clock() + (is_wall ? wall_clock_start : 0);
  *time = (struct timespec){now / SECOND, now % SECOND};
  return 0;
}

/* Releases of glibc differ in the type of `zone`. */
EXPORTED int time_of_day(struct timeval *time, void *zone) __asm__("gettimeofday");
int time_of_day(struct timeval *time, void *zone) {
  struct timespec now;
  if (zone) syscall(SYS_gettimeofday, NULL, zone);
  clock_gettime(CLOCK_REALTIME, &now);
  if (time) *time = (struct timeval){now.tv_sec, now.tv_nsec / MICROSECOND};
  return 0;
}

EXPORTED int timespec_get(struct timespec *time, int base) {
  return base == TIME_UTC && !clock_gettime(CLOCK_REALTIME, time) ? base : 0;
}

static double seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}
