#pragma once

#include <span>
#include <vector>

namespace benchlens {

/// The least-squares line through a stretch of points.
struct Line {
    int first = 0;
    int count = 0;
    double mean = 0;
    double squares = 0;  ///< of the values about their mean
    double products = 0; ///< of places and values, each about its mean
    double slope = 0;    ///< as chosen: 0 for a stretch that is taken to be flat

    int end() const { return first + count; }
    double middle() const { return first + (count - 1) / 2.0; }
    double placeSquares() const { return count * (static_cast<double>(count) * count - 1) / 12; }
    /// What the best slope saves in squared residuals.
    double slopeGain() const { return count > 1 ? products * products / placeSquares() : 0; }
    double at(int place) const { return mean + slope * (place - middle()); }
};

/// In squared residuals.
struct LinePenalties {
    double stretch = 0;
    double slope = 0;
};

/// One flat line for each stretch between `cuts`, which rise from 0 to the number of values.
std::vector<Line> linesBetween(std::span<const double> values, std::span<const int> cuts);

/// Joins neighbouring pieces into the flat and sloping lines that cost least.
std::vector<Line> cheapestLines(std::span<const Line> pieces, LinePenalties penalties);

} // namespace benchlens
