#pragma once

#include "results/configuration.h"
#include "results/units.h"

#include <string_view>

namespace benchlens {

/// How a version of Google Benchmark reports a benchmark that runs on several threads.
enum class ThreadConvention : std::uint8_t {
    Unknown,
    TimeOverThreads, ///< up to 1.8.5: real and manual time are divided by the threads
    RatePerThread,   ///< 1.9.0 to 1.9.4: the time is the wall clock's, and a rate is that of one thread
    Newest,          ///< from 1.9.5: a rate is that of all threads
};

ThreadConvention threadConventionOf(const Configuration& context);

/// For Run::convention; empty where unknown.
Name nameOf(ThreadConvention convention);

/// The factor that turns a value into what the newest version would report.
double factorToNewest(ThreadConvention convention, std::string_view benchmark, double threads, Name metric, Unit unit);

} // namespace benchlens
