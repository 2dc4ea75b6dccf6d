// One update may move a member of a struct, and then a section with a stride.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 3.2.5 (array sections), 13.9 (target update)
// COVERS: update-strided
#include <stdio.h>

int main(void) {
  struct {
    int first, second;
  } pair = {1, 2};
  // With other values, a compiler that takes these for a section's bounds might spin.
  long long cells[5] = {0, 1, 8, 3, 4};
#pragma omp target data map(to : pair, cells)
  {
#pragma omp target
    {
      pair.first += 10;
      for (int k = 0; k < 5; k += 2)
        cells[k] += 20;
    }
#pragma omp target update from(pair.first, cells[0 : 3 : 2])
  }
  printf("pair = %d %d\n", pair.first, pair.second);
  for (int k = 0; k < 5; ++k)
    printf("cells[%d] = %lld\n", k, cells[k]);
}
