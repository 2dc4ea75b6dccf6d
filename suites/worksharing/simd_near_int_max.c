// A simd loop that ends just below INT_MAX runs its iterations, and no others.
// OPENMP: 4.5
// RULE: OpenMP 5.2, 4.4.1 (canonical loop nest form), 10.4 (simd)
// COVERS: simd
#include <limits.h>
#include <stdio.h>

int main(void) {
  int cells[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  volatile int bound = INT_MAX - 8;
  const int end = bound;
#pragma omp target simd map(tofrom : cells)
  for (int k = end - 8; k < end; ++k)
    cells[end - 1LL - k] += 10;
  for (int k = 0; k < 8; ++k)
    printf("cells[%d] = %d\n", k, cells[k]);
}
