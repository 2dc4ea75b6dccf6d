// The host has an identifier too. An unknown identifier gives omp_invalid_device, and that number
// has no identifier.
// OPENMP: 6.0
// RULE: OpenMP 6.0, 24.7 (omp_get_device_from_uid) and 24.8 (omp_get_uid_from_device)
// COVERS: device-uid
// ON-HOST: 1
#include <omp.h>
#include <stdio.h>

static int runs_on_host(const char *uid) {
  const int device = omp_get_device_from_uid(uid);
  int on_host = -1;
#pragma omp target device(device) map(from : on_host)
  on_host = omp_is_initial_device() != 0;
  return on_host;
}

int main(void) {
  // CHECK: the default device's: on host 0
  printf("the default device's: on host %d\n",
         runs_on_host(omp_get_uid_from_device(omp_get_default_device())));
  // CHECK-NEXT: the host's: on host 1
  printf("the host's: on host %d\n",
         runs_on_host(omp_get_uid_from_device(omp_get_initial_device())));
  // CHECK-NEXT: an unknown one is invalid: 1
  printf("an unknown one is invalid: %d\n",
         omp_get_device_from_uid("no such device, surely") == omp_invalid_device);
  // CHECK-NEXT: the invalid device has none: 1
  printf("the invalid device has none: %d\n", omp_get_uid_from_device(omp_invalid_device) == NULL);
  return 0;
}
