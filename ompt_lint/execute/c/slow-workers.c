/* For `slow_workers`. A thread that has woken another, or has been woken, unlocks a mutex. All but
   the first thread then linger, so that a worker finds the next region already begun. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  enum { MICROSECONDS = 8000 };
  static int (*unlock)(pthread_mutex_t *);
  if (!unlock) *(void **)&unlock = dlsym(RTLD_NEXT, "pthread_mutex_unlock");
  int result = unlock(mutex);
  if (syscall(SYS_gettid) != getpid()) usleep(MICROSECONDS);
  return result;
}
