// A loop that is unrolled further than its counter's type has room for runs its own iterations.
// OPENMP: 5.1
// RULE: OpenMP 5.2, 9.2 (unroll), 9.2.2 (partial)
// COVERS: unroll-partial
#include <stdio.h>

int main(void) {
  int visits[8] = {1, 2, 3, 4, 5, 6, 7, 8};
#pragma omp target parallel for map(tofrom : visits)
#pragma omp unroll partial(8)
  for (unsigned char k = 245; k < 249; k += 2)
    visits[k % 8] += 10;
  for (int k = 0; k < 8; ++k)
    printf("visits[%d] = %d\n", k, visits[k]);
}
