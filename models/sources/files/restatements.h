#pragma once

#include "results/run.h"

#include <map>

namespace benchlens {

/// Knows runs by their first values, to find those that only print again what another file holds.
class KnownRuns
{
public:
    void add(const Run& run);
    /// Whether a known run begins with the same benchmarks, and the same values to three digits.
    bool holdsSameAs(const Run& run) const;

private:
    struct Result {
        Name benchmark;
        double value;
        int count;
        std::int64_t iterations;
    };

    /// Not the whole run, which a long import could not keep.
    struct Sketch {
        QString commit;
        std::optional<double> startTime;
        std::vector<Result> results;

        bool isRestatedBy(const Sketch& printed) const;
    };

    static Sketch sketchOf(const Run& run);

    QHash<Name, std::multimap<double, Sketch>> m_byFirstResult;
};

} // namespace benchlens
