#pragma once

#include "results/tensor.h"
#include "results/units.h"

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

    bool isClose() const { return obstacle.isEmpty() && outside == 0; }
    ElementError errorAt(qint64 index) const;
};

/// Why the two cannot be compared element by element; empty if they can.
QString obstacleOf(const Tensor& a, const Tensor& b);

TensorDiff diffTensors(const TensorPtr& a, const TensorPtr& b, const Tolerance& tolerance);

} // namespace benchlens
