// On a combined construct, if(target:) and the device clause choose the place, and if(parallel:)
// only the team's size. An if clause without a name applies to both.
// OPENMP: 5.1
// RULE: OpenMP 5.2, 3.4 (if clause) and 13.2 (device clause)
// COVERS: target-if, target-device, device-num-modifier
// ON-HOST: 2
#include <omp.h>
#include <stdio.h>

struct report {
  int on_host, threads;
};

static struct report named(int offload, int fork, int number) {
  struct report seen = {-1, -1};
#pragma omp target parallel num_threads(3) if (target : offload) if (parallel : fork)              \
    device(device_num : number) map(from : seen)
  if (omp_get_thread_num() == 0)
    seen = (struct report){omp_is_initial_device() != 0, omp_get_num_threads()};
  return seen;
}

static struct report unnamed(int both, int number) {
  struct report seen = {-1, -1};
#pragma omp target parallel num_threads(3) if (both) device(number) map(from : seen)
  if (omp_get_thread_num() == 0)
    seen = (struct report){omp_is_initial_device() != 0, omp_get_num_threads()};
  return seen;
}

// Only a false condition fixes the number of threads.
static void print(const char *label, struct report seen) {
  printf("%s: on host %d, threads %d\n", label, seen.on_host, seen.threads);
}

int main(void) {
  volatile int yes = 1, no = 0;
  const int device = omp_get_default_device(), host = omp_get_num_devices();
  // CHECK: target, parallel: on host 0, threads {{[1-3]}}
  print("target, parallel", named(yes, yes, device));
  // CHECK-NEXT: target only: on host 0, threads 1
  print("target only", named(yes, no, device));
  // CHECK-NEXT: parallel only: on host 1, threads {{[1-3]}}
  print("parallel only", named(no, yes, device));
  // CHECK-NEXT: neither: on host 1, threads 1
  print("neither", named(no, no, device));
  // CHECK-NEXT: target only, host's number: on host 1, threads 1
  print("target only, host's number", named(yes, no, host));
  // CHECK-NEXT: true: on host 0, threads {{[1-3]}}
  print("true", unnamed(yes, device));
  // CHECK-NEXT: false: on host 1, threads 1
  print("false", unnamed(no, device));
  // CHECK-NEXT: true, host's number: on host 1, threads {{[1-3]}}
  print("true, host's number", unnamed(yes, host));
  return 0;
}
