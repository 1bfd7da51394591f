/* A random tree of so many tasks. No two of its subtrees are alike, and it has one parallel region.
   With VARIED, some tasks have dependences, a lock, a taskgroup or a region. */
#include <stdlib.h>

static void vary(unsigned long seed) {
  static int shared;
  if (seed % 97 == 0) {
#pragma omp critical
    shared++;
  } else if (seed % 2999 == 1) {
#pragma omp parallel num_threads(1)
    shared = 0;
  } else if (seed % 97 == 2) {
#pragma omp task depend(inout : shared)
    shared++;
  } else if (seed % 97 < 12) {
#pragma omp taskgroup
#pragma omp task
    shared = 1;
  }
}

static long grow(unsigned long seed, long size) {
  long sums[4] = {0}, children = 2 + seed % 3, left = size - 1;
#ifdef VARIED
  vary(seed >> 20);
#endif
  if (!left) return 1;
  for (int child = 0; child < children && left; child++) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    long share = child + 1 == children ? left : 1 + (seed >> 33) % left;
    left -= share;
#pragma omp task shared(sums) if (seed >> 60)
    sums[child] = grow(seed >> 7, share);
  }
#pragma omp taskwait
  return 1 + sums[0] + sums[1] + sums[2] + sums[3];
}

int main(int count, char **arguments) {
  long size = atol(arguments[1]), grown;
#pragma omp parallel num_threads(2)
#pragma omp single
  grown = grow(1, size);
  return grown != size;
}
