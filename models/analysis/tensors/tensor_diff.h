#pragma once

#include "results/tensor.h"
#include "results/units.h"

#include <optional>

namespace benchlens {

/// As NumPy's isclose: an element is close if |a - b| <= atol + rtol * |b|.
struct Tolerance {
    double relative = 1e-5;
    double absolute = 1e-8;
};

/// The errors are NaN where the two are not both finite numbers.
struct ElementError {
    qint64 index = -1;
    bool isOutside = false;
    double absolute = notANumber;
    double relative = notANumber;
    double ulps = notANumber; ///< steps of the coarser floating type; NaN between integers
};

struct LargestError {
    double error = notANumber; ///< NaN if no pair has one
    qint64 index = -1;         ///< -1 also if it is 0
};

struct TensorDiff {
    TensorPtr a;
    TensorPtr b; ///< the reference
    Tolerance tolerance;
    QString obstacle; ///< why they cannot be compared; empty if they were

    qint64 unequal = 0;
    qint64 outside = 0;
    qint64 nonFinite = 0; ///< of those outside, the ones with a NaN or an infinity
    LargestError absolute;
    LargestError relative;
    LargestError ulps;
    std::vector<ElementError> worst; ///< those outside first, and then by absolute error
    /// The least that would pass with the other one as it is. Elements that are not finite do not count.
    Tolerance needed = {0, 0};
    /// Over the pairs of finite values.
    struct Sums {
        double count = 0;
        double aa = 0;
        double ab = 0;
        double bb = 0;
        double errors = 0; ///< squared
    } sums;

    /// These two are NaN where there is nothing to divide by, or an element differs by a NaN or an infinity.
    double relativeL2() const;
    double cosine() const;
    /// For the coarser dtype, and the size of the reference's values. It allows no error between integers.
    Tolerance suitedTolerance() const;
    bool isClose() const { return obstacle.isEmpty() && outside == 0; }
    ElementError errorAt(qint64 index) const;
};

/// Why the two cannot be compared element by element; empty if they can.
QString obstacleOf(const Tensor& a, const Tensor& b);

/// Without a tolerance, it takes the one that suits the two.
TensorDiff diffTensors(const TensorPtr& a, const TensorPtr& b, const std::optional<Tolerance>& tolerance);

/// To two digits, and never less, so that a tolerance still passes as it is printed.
double roundedUp(double value);

} // namespace benchlens
