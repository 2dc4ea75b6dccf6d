// The clock, pausing, tools and the display of settings.
#pragma once

#include "affinity.h"
#include "devices.h"

#include <ctime>

OFFLIT_STUB double omp_get_wtime() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + (1e-9 * static_cast<double>(now.tv_nsec));
}
OFFLIT_FORTRAN_WITHOUT_ARGUMENTS(omp_get_wtime)

OFFLIT_STUB double omp_get_wtick() { return 1e-9; }
OFFLIT_FORTRAN_WITHOUT_ARGUMENTS(omp_get_wtick)

// The kinds are soft, hard and stop_tool. There is nothing to release.
OFFLIT_STUB int omp_pause_resource_all(int kind) { return kind >= 1 && kind <= 3 ? 0 : -1; }
OFFLIT_STUB int omp_pause_resource_all_(const int *kind) { return omp_pause_resource_all(*kind); }

OFFLIT_STUB int omp_pause_resource(int kind, int device) {
  return offlit::is_device(device) ? omp_pause_resource_all(kind) : -1;
}
OFFLIT_STUB int omp_pause_resource_(const int *kind, const int *device) {
  return omp_pause_resource(*kind, *device);
}

OFFLIT_STUB int omp_control_tool(int /*command*/, int /*modifier*/, void * /*argument*/) {
  constexpr int no_tool = -2;
  return no_tool;
}
OFFLIT_STUB int omp_control_tool_(const int *command, const int *modifier) {
  return omp_control_tool(*command, *modifier, nullptr);
}

// The initial settings, on standard error as in libgomp and libomp.
OFFLIT_STUB void omp_display_env(int /*verbose*/) {
  std::fprintf(stderr,
               "OPENMP DISPLAY ENVIRONMENT BEGIN\n"
               "  OMP_NUM_THREADS = '1'\n"
               "  OMP_THREAD_LIMIT = '1'\n"
               "  OMP_DYNAMIC = 'FALSE'\n"
               "  OMP_SCHEDULE = 'STATIC'\n"
               "  OMP_PROC_BIND = 'FALSE'\n"
               "  OMP_MAX_ACTIVE_LEVELS = '1'\n"
               "  OMP_CANCELLATION = 'FALSE'\n"
               "  OMP_DEFAULT_DEVICE = '0'\n"
               "  OMP_AFFINITY_FORMAT = '%s'\n"
               "OPENMP DISPLAY ENVIRONMENT END\n",
               offlit::initial_affinity_format);
}
OFFLIT_FORTRAN_WITH_INTEGER(omp_display_env)
