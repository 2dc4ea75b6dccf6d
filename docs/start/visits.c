// A user's report: "Six of the eight cells should be visited once. I get many more visits."
#include <stdio.h>

#ifndef INDEX
#define INDEX signed char
#endif

int main(void) {
  int visits[8] = {0};
#pragma omp target teams distribute num_teams(3) dist_schedule(static, 50) map(tofrom : visits)
  for (INDEX cell = 0; cell < 6; ++cell)
    visits[cell & 7] += 1;
  for (int cell = 0; cell < 8; ++cell)
    printf("%d%c", visits[cell], cell < 7 ? ' ' : '\n');
}
