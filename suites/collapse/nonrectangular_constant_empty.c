// A non-rectangular nest of three loops runs no iteration if the constant bounds of its outer loop
// allow none, and all of its iterations if they allow some.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 4.4.1 (canonical loop nest form), 4.4.3 (collapse)
// COVERS: collapse-nonrectangular
#include <stdio.h>

enum { NO_PLANES = 0, PLANES = 2 };

int main(void) {
  int visits = 5, strays = 7;
#pragma omp target map(tofrom : visits, strays)
  {
#pragma omp parallel for collapse(3) reduction(+ : visits)
    for (int plane = 0; plane < PLANES; ++plane)
      for (int row = 0; row < plane + 4; ++row)
        for (int column = 0; column < row + 4; ++column)
          visits += 1;
#pragma omp parallel for collapse(3) reduction(+ : strays)
    for (int plane = 0; plane < NO_PLANES; ++plane)
      for (int row = 0; row < plane + 4; ++row)
        for (int column = 0; column < row + 4; ++column)
          strays += 1;
    strays *= 10;
  }
  printf("visits = %d, strays = %d\n", visits, strays);
}
