#pragma once

#include "results/tensor.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {

inline constexpr qint64 tensorBlockSize = 4096;

inline double sizeOf(double value)
{
    return std::abs(value);
}

inline long double sizeOf(const Element& value)
{
    return value.imag() == 0 ? std::abs(value.real()) : std::abs(value);
}

inline bool isNan(const auto& value)
{
    return std::isnan(std::real(value)) || std::isnan(std::imag(value));
}

/// NaNs in the same place count as equal.
inline bool areEqual(const auto& first, const auto& second)
{
    return first == second || (isNan(first) && isNan(second));
}

/// What statistics and charts are made of: a numeric tensor's elements, or their differences from another's of the
/// same shape. Complex numbers give their magnitudes.
struct TensorNumbers {
    TensorPtr tensor;
    TensorPtr subtracted;

    bool isComplex() const;
    /// From here on, all are the same.
    qint64 storedCount() const { return std::max(tensor->storedCount, subtracted ? subtracted->storedCount : 0); }
    double at(qint64 index) const;
    /// At most tensorBlockSize of them.
    void read(qint64 first, std::span<double> values) const;

    /// Calls `visit(index, value, times)`, once for all the elements that are filled in.
    void forEach(const auto& visit) const
    {
        std::array<double, tensorBlockSize> block{};
        const qint64 stored = storedCount();
        for (qint64 first = 0; first < stored; first += tensorBlockSize) {
            const auto values = std::span(block).first(std::min(tensorBlockSize, stored - first));
            read(first, values);
            for (qint64 i = 0; i < std::ssize(values); ++i)
                visit(first + i, values[i], 1);
        }
        if (stored < tensor->count)
            visit(stored, at(stored), tensor->count - stored);
    }
};

} // namespace benchlens
