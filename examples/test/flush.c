// RUN: %libomp-compile-and-run | FileCheck %s
// REQUIRES: ompt
#include "callback.h"

int main(void) {
#pragma omp flush
  // CHECK: {{^}}[[THREAD:[0-9]+]]: ompt_event_flush
  // CHECK-NTO: {{^}}[[THREAD]]: ompt_event_flush
  return 0;
}
