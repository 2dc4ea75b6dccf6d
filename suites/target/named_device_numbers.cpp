// omp_initial_device names the host, whatever the default device is, and omp_invalid_device on a
// target construct ends the program.
// OPENMP: 5.2
// RULE: OpenMP 5.2, 13.2 (device clause) and 18.1 (runtime library definitions)
// COVERS: initial-device-constant, invalid-device-constant
// ON-HOST: 1
// EXIT: failure
#include <cstdio>
#include <omp.h>

static_assert(omp_initial_device == -1);
static_assert(omp_invalid_device < -1);

static int runs_on_host(int number) {
  int on_host = -1;
#pragma omp target device(number) map(from : on_host)
  on_host = omp_is_initial_device() != 0;
  return on_host;
}

int main() {
  // CHECK: default device: on host 0
  std::printf("default device: on host %d\n", runs_on_host(omp_get_default_device()));

  // Some runtimes use -1 for "no device clause", so the value must arrive at run time too.
  volatile int unfoldable_host = omp_initial_device;
  // CHECK-NEXT: initial device: on host 1
  std::printf("initial device: on host %d\n", runs_on_host(unfoldable_host));
  std::fflush(stdout);

  volatile int unfoldable_invalid = omp_invalid_device;
  std::printf("survived: on host %d\n", runs_on_host(unfoldable_invalid));
  std::fflush(stdout);
}
