#pragma once

#include "results/metric_meaning.h"

namespace benchlens {

/// How the numbers that a file gives in some unit become a metric in base units.
struct Measure {
    Name metric;
    MetricMeaning meaning;
    /// Apart, since 1e9 is exact as a double and 1e-9 is not.
    double multiplier = 1;
    double divisor = 1;

    double inBaseUnits(double value) const { return value * multiplier / divisor; }
    bool isTime() const { return meaning.unit == Unit::seconds(); }
    Measure named(Name name) const { return {name, meaning, multiplier, divisor}; }
    Measure named(const QString& name) const { return named(Name(name)); }
    Measure withDirection(Direction better) const;

    static Measure seconds() { return {wallTimeName(), MetricMeaning::time()}; }
    static Measure nanoseconds() { return {wallTimeName(), MetricMeaning::time(), 1, 1e9}; }
};

/// For a unit in free text: "ns/op", "Megabytes", "ops/us", "req/s", "instructions". A time is `wall_time`, a plain
/// rate `throughput`, and a data rate `bytes_per_second`. Other metrics are called by their unit, and without one
/// `value`.
Measure measureOfUnit(const QString& unit);
/// Whether it is a time, a size, a rate or a percentage.
bool isKnownUnit(const QString& unit);

} // namespace benchlens
