// The files that someone's program opens for writing outside the folder in which it began.
#pragma once

namespace offlit::tracer {

// A stand-in for the function, or the function itself.
void *hook_write(const char *name, void *function);

} // namespace offlit::tracer
