#pragma once

namespace benchlens {

/// The level of every test, and what every interval leaves out.
inline constexpr double significanceLevel = 0.05;

struct Interval {
    double low = 0;
    double high = 0;
};

} // namespace benchlens
