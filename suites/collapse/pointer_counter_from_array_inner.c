// The inner counter of a collapsed loop construct may be a pointer to an array's first element.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 4.4.1 (canonical loop nest form), 4.4.3 (collapse), 11.7 (loop)
// COVERS: collapse-counter-types
#include <stdio.h>

int main(void) {
  int weights[3] = {1, 2, 3};
  int products[12] = {0};
#pragma omp target teams loop collapse(2) map(to : weights) map(tofrom : products)
  for (int row = 0; row < 4; ++row)
    for (int *weight = weights + 0; weight < weights + 3; ++weight)
      products[3 * row + (weight - weights)] += (row + 1) * *weight;
  for (int k = 0; k < 12; ++k)
    printf("products[%d] = %d\n", k, products[k]);
}
