// What the program asks of its OpenMP runtime.
#pragma once

#include "trace.h"

namespace offlit::tracer {

void set_libgomp_path(const char *path);
void set_libomptarget_path(const char *path);
// A stand-in for the function, or the function itself.
void *hook_runtime(const char *name, void *function);
// That of the target region which this thread is launching.
Request current_request();

} // namespace offlit::tracer
