// The default device belongs to a task: one that chooses the host, whose number is
// omp_get_num_devices(), does not change its parent's choice.
// OPENMP: 5.1
// RULE: OpenMP 5.2, 18.7.2 (omp_set_default_device) to 18.7.5 (omp_get_device_num)
// COVERS: default-device-routines, get-num-devices, get-device-num
// ON-HOST: 2
#include <omp.h>
#include <stdio.h>

static void report(const char *label) {
  int on_host = -1;
#pragma omp target map(from : on_host)
  on_host = omp_is_initial_device() != 0;
  printf("%s: the default is the host %d, the region ran there %d\n", label,
         omp_get_default_device() == omp_get_num_devices(), on_host);
}

int main(void) {
  // CHECK: at first: the default is the host 0, the region ran there 0
  report("at first");

#pragma omp task
  {
    omp_set_default_device(omp_get_num_devices());
    // CHECK-NEXT: task: the default is the host 1, the region ran there 1
    report("task");
#pragma omp task
    // CHECK-NEXT: its child: the default is the host 1, the region ran there 1
    report("its child");
#pragma omp taskwait
  }
#pragma omp taskwait

  // CHECK-NEXT: its parent: the default is the host 0, the region ran there 0
  report("its parent");
  // From 6.0 the host may call itself omp_initial_device, and not omp_get_num_devices().
  // CHECK-NEXT: the caller is the initial device: 1
  printf("the caller is the initial device: %d\n",
         omp_get_device_num() == omp_get_initial_device());
  return 0;
}
