// The clocks of someone's program. Dates start at one fixed epoch, so that every run seeds its
// random numbers alike. With $OFFLIT_TRACE_CLOCK set to `fast` or `slow`, all clocks move by a fixed
// series of steps, one for each reading: what then changes in the output is a timing.
#pragma once

namespace offlit::tracer {

// A stand-in for the function, or the function itself.
void *hook_clock(const char *name, void *function);
// For the calls of gfortran's library, where SYSTEM_CLOCK and the system's entropy are seeds too.
void *hook_fortran_clock(const char *name, void *function);

} // namespace offlit::tracer
