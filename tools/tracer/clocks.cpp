#include "clocks.h"

#include "hook.h"
#include "trace.h"

#include <cstdlib>
#include <ctime>
#include <string_view>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>

namespace offlit::tracer {
namespace {

constexpr Number second = 1'000'000'000;
constexpr Number microsecond = 1'000;
// Noon of 1 January 2024, UTC.
constexpr Number epoch = 1'704'110'400 * second;

enum class Rate : std::uint8_t { True, Fast, Slow };

Rate read_rate() noexcept {
  const char *name = std::getenv("OFFLIT_TRACE_CLOCK");
  if (name == nullptr) return Rate::True;
  return std::string_view(name) == "slow" ? Rate::Slow : Rate::Fast;
}

const Rate rate = read_rate();
std::atomic<Number> readings;
std::atomic<Number> made_up_time;

// Uneven, so that ratios and spreads of timings change too. Over a minute changes a time of day.
// A program that waits for a slow clock must end, so that is slow only at first.
Number step(Number reading) {
  constexpr Number slow_readings = 1000;
  const auto uneven = static_cast<Number>((reading * 0x9E37'79B9'7F4A'7C15U) >> 31U);
  if (rate == Rate::Slow && reading < slow_readings) return microsecond + (uneven % microsecond);
  return (61 * second) + uneven;
}

// What a clock reads, given what it truly does.
Number adjusted(Number truth) {
  const Number reading = readings++;
  if (reading == 0) note(Note::ClockRead);
  return rate == Rate::True ? truth : made_up_time += step(reading);
}

// Each way to ask for the date starts at the epoch, whatever was timed before.
template <auto function> Number pinned(Number truth) {
  static std::atomic<Number> origin{unknown};
  const Number now = adjusted(truth);
  Number first = unknown;
  return origin.compare_exchange_strong(first, now) ? epoch : epoch + now - first;
}

Number nanoseconds(const timespec &time) { return (time.tv_sec * second) + time.tv_nsec; }
Number nanoseconds(const timeval &time) {
  return (time.tv_sec * second) + (time.tv_usec * microsecond);
}
timespec as_timespec(Number time) { return {time / second, time % second}; }
timeval as_timeval(Number time) { return {time / second, time % second / microsecond}; }

std::time_t get_time(std::time_t (* /*real*/)(std::time_t *), std::time_t *result) {
  // The true time() would step at a random moment after the first call.
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const std::time_t seconds = pinned<get_time>(nanoseconds(now)) / second;
  if (result != nullptr) *result = seconds;
  return seconds;
}

int get_time_of_day(int (*real)(timeval *, void *), timeval *time, void *zone) {
  const int result = real(time, zone);
  if (result == 0 && time != nullptr)
    *time = as_timeval(pinned<get_time_of_day>(nanoseconds(*time)));
  return result;
}

int get_timespec(int (*real)(timespec *, int), timespec *time, int base) {
  const int result = real(time, base);
  if (result != 0) *time = as_timespec(pinned<get_timespec>(nanoseconds(*time)));
  return result;
}

using GetClock = int (*)(clockid_t, timespec *);

int get_clock(GetClock real, clockid_t clock, timespec *time) {
  if (const int error = real(clock, time)) return error;
  const Number truth = nanoseconds(*time);
  const bool is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
  *time = as_timespec(is_date ? pinned<get_clock>(truth) : adjusted(truth));
  return 0;
}

int get_fortran_clock(GetClock real, clockid_t clock, timespec *time) {
  if (clock != CLOCK_MONOTONIC) return get_clock(real, clock, time);
  if (const int error = real(clock, time)) return error;
  // As a day after booting, which a 32-bit count of milliseconds holds.
  *time = as_timespec(pinned<get_fortran_clock>(nanoseconds(*time)) - epoch + (86'400 * second));
  return 0;
}

template <Number unit> Number get_date_in(Number (*real)()) {
  return pinned<get_date_in<unit>>(real() * unit) / unit;
}

template <Number unit> Number get_count_of(Number (*real)()) {
  return adjusted(real() * unit) / unit;
}

double get_seconds(double (*real)()) {
  const double truth = real();
  const Number now = adjusted(0);
  return rate == Rate::True ? truth : static_cast<double>(now) / second;
}

int get_usage(int (*real)(int, rusage *), int who, rusage *usage) {
  if (const int error = real(who, usage)) return error;
  for (timeval *time : {&usage->ru_utime, &usage->ru_stime})
    *time = as_timeval(adjusted(nanoseconds(*time)));
  return 0;
}

std::clock_t get_ticks(std::clock_t (*real)(tms *), tms *spent) {
  constexpr Number tick = second / 100;
  const std::clock_t now = real(spent);
  if (spent != nullptr)
    for (std::clock_t *ticks : {&spent->tms_utime, &spent->tms_stime})
      *ticks = adjusted(*ticks * tick) / tick;
  return adjusted(now * tick) / tick;
}

int get_entropy(int (* /*real*/)(unsigned char *, std::size_t), unsigned char *bytes,
                std::size_t count) {
  for (std::size_t index = 0; index < count; ++index)
    bytes[index] = static_cast<unsigned char>((index * 167) + 13);
  return 0;
}

struct Hooked {
  std::string_view name;
  void *(*around)(void *);
};

constexpr std::array<Hooked, 13> hooked{{
    {"time", Hook<get_time>::around},
    {"gettimeofday", Hook<get_time_of_day>::around},
    {"timespec_get", Hook<get_timespec>::around},
    {"clock_gettime", Hook<get_clock>::around},
    {"clock", Hook<get_count_of<second / CLOCKS_PER_SEC>>::around},
    {"getrusage", Hook<get_usage>::around},
    {"times", Hook<get_ticks>::around},
    {"MPI_Wtime", Hook<get_seconds>::around},
    {"mpi_wtime_", Hook<get_seconds>::around},
    // The now() of system_clock and steady_clock, in libstdc++ and in libc++.
    {"_ZNSt6chrono3_V212system_clock3nowEv", Hook<get_date_in<1>>::around},
    {"_ZNSt6chrono3_V212steady_clock3nowEv", Hook<get_count_of<1>>::around},
    {"_ZNSt3__16chrono12system_clock3nowEv", Hook<get_date_in<microsecond>>::around},
    {"_ZNSt3__16chrono12steady_clock3nowEv", Hook<get_count_of<1>>::around},
}};

} // namespace

void *hook_clock(const char *name, void *function) {
  for (const Hooked &hook : hooked)
    if (hook.name == name) return hook.around(function);
  return function;
}

void *hook_fortran_clock(const char *name, void *function) {
  const std::string_view symbol = name;
  if (symbol == "clock_gettime") return Hook<get_fortran_clock>::around(function);
  if (symbol == "getentropy") return Hook<get_entropy>::around(function);
  return hook_clock(name, function);
}

} // namespace offlit::tracer
