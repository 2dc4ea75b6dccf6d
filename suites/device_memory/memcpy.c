// Memory from omp_target_alloc keeps its contents between kernels and while other blocks come and
// go. The host's number works as a device's does, and a length of 0 copies nothing.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 18.8.1 (omp_target_alloc), 18.8.2 (omp_target_free) and 18.8.5
// COVERS: target-alloc, target-memcpy, get-initial-device
// ON-HOST: 10
#include <omp.h>
#include <stdio.h>

enum { blocks = 5 };

static int *filled_block(int size, int tag, int device) {
  int *block = omp_target_alloc(size * sizeof(int), device);
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(4) is_device_ptr(block) \
    device(device)
  for (int i = 0; i < size; ++i)
    block[i] = 10000 * tag + i;
  return block;
}

static void print_ends(const int *block, int size, int device) {
  const int host = omp_get_initial_device();
  const size_t unit = sizeof(int);
  int ends[3] = {-1, -2, -3};
  const int first = omp_target_memcpy(ends, block, unit, 0, 0, host, device);
  const int last = omp_target_memcpy(ends, block, unit, 2 * unit, (size - 1) * unit, host, device);
  omp_target_memcpy(ends, block, 0, unit, 0, host, device);
  printf("size %d: statuses %d %d, ends %d %d %d\n", size, first, last, ends[0], ends[1], ends[2]);
}

static void churn(int device) {
  // Runtimes keep freed blocks in pools by size.
  volatile int sizes[blocks] = {1, 2, 31, 33, 2053};
  int *kept[blocks];
  for (int i = 0; i < blocks; ++i) {
    int *passing = filled_block(sizes[i], 9, device);
    kept[i] = filled_block(sizes[i], i + 1, device);
    omp_target_free(passing, device);
  }
  for (int i = 0; i < blocks; ++i) {
    print_ends(kept[i], sizes[i], device);
    omp_target_free(kept[i], device);
  }
  omp_target_free(NULL, device);
}

int main(void) {
  printf("default device\n");
  churn(omp_get_default_device());
  printf("host\n");
  churn(omp_get_initial_device());
  return 0;
}
