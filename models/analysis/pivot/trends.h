#pragma once

#include "analysis/pivot/pivot.h"

/// What the lines of a pivot do along an x of numbers.
namespace benchlens {

struct Growth {
    QString text; ///< "n log n", "n^1.37"
    double factor = 1;
    double power = 0;
    bool hasLog = false;
    double firstX = HUGE_VAL; ///< of the points that it fits

    double at(double x) const { return factor * std::pow(x, power) * (hasLog ? std::log2(x) : 1); }
};

/// By least squares on logs, over the larger half of x: the usual class that fits about as well as any power does, or
/// else that power, or "irregular". Nothing without three positive points.
std::optional<Growth> growthOf(const Pivot& pivot, const PivotPanel& panel, int column);

/// Where the lead passes from one series to another, beyond noise on both sides.
struct Crossover {
    int from = 0; ///< columns
    int to = 0;
    int lastBehind = 0; ///< values of x
    int firstAhead = 0;
    double x = 0; ///< where the lines meet
    double value = 0;

    /// "b overtakes a between size=64 and 512".
    QString describe(const Pivot& pivot) const;
};

std::vector<Crossover> crossoversOf(const Pivot& pivot, const PivotPanel& panel);

struct ColumnMeans {
    std::vector<double> byColumn; ///< empty if there is no row to take
    int rowCount = 0;
};

/// Geometric means, over the rows with a positive value in every column, so that they can be compared.
ColumnMeans meansOf(const Pivot& pivot, std::span<const PivotRow> rows);

} // namespace benchlens
