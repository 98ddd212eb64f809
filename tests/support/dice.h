#pragma once

#include <cmath>
#include <numbers>
#include <random>

namespace benchlens::test {

/// The standard distributions differ between libraries; the engine does not.
class Dice
{
public:
    explicit Dice(unsigned seed)
        : m_engine(seed)
    {
    }

    double uniform() { return (static_cast<double>(m_engine()) + 0.5) / 0x1p32; }

    double normal()
    {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

private:
    std::mt19937 m_engine;
};

} // namespace benchlens::test
