#pragma once

#include "results/measurements.h"
#include "results/metric_meaning.h"

#include <QHash>

namespace benchlens {

/// Which way a change went, by its metric's direction.
enum class Lean : std::uint8_t { Neither, Worse, Better };

Lean leanOf(double from, double to, Direction better);

/// Whether two values differ by more than `threshold` times the smaller in size.
bool differBeyond(double first, double second, double threshold);

/// What the user says about metrics.
struct MetricSettings {
    double threshold = 0.05;
    QHash<Name, double> thresholds;
    QHash<Name, Direction> directions;

    double thresholdOf(Name metric) const { return thresholds.value(metric, threshold); }
    /// The user's setting, or else what the reader found.
    Direction directionOf(Name metric, const MetricMeaning& meaning) const
    {
        return directions.value(metric, meaning.better);
    }

    friend bool operator==(const MetricSettings&, const MetricSettings&) = default;
};

/// Which metrics a view shows.
struct MetricChoice {
    enum class Kind : std::uint8_t { Primary, All, Named };

    Kind kind = Kind::Primary;
    Name name;
    std::vector<Name> further; ///< shown beside the named or the primary one

    /// As `--metric` takes it: empty, "all" or a name.
    static MetricChoice fromText(const QString& text);
    /// Those that were asked for by name.
    std::vector<Name> names() const;
    void add(Name metric);
    bool admits(Name metric, bool isPrimary) const;
};

} // namespace benchlens
