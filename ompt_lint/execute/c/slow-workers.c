/* For `slow_workers`. A thread that has woken another, or has been woken, unlocks a mutex. All but
   the first thread then linger, so that a worker finds the next region already begun. The thread
   whose number is OMPT_LINT_SLOWEST lingers until a short program is over. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  enum { MICROSECONDS = 8000, SLOWEST_FACTOR = 8 };
  static int (*unlock)(pthread_mutex_t *);
  if (!unlock) *(void **)&unlock = dlsym(RTLD_NEXT, "pthread_mutex_unlock");
  int result = unlock(mutex);
  if (syscall(SYS_gettid) == getpid()) return result;
  const char *slowest = getenv("OMPT_LINT_SLOWEST");
  int (*thread_number)(void) = slowest ? (int (*)(void))dlsym(RTLD_DEFAULT, "omp_get_thread_num") : NULL;
  usleep(MICROSECONDS * (thread_number && thread_number() == atoi(slowest) ? SLOWEST_FACTOR : 1));
  return result;
}
