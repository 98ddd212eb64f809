#pragma once

#include "base/problem.h"
#include "formats/google/row.h"
#include "results/measurements_builder.h"
#include "results/run.h"

#include <QVarLengthArray>

#include <map>
#include <set>

namespace benchlens {

/// Says which benchmark a row belongs to. The name is not enough: a program can register one name twice, and people
/// join the rows of several processes into one list.
class RowOwners
{
public:
    using BenchmarkId = MeasurementsBuilder::BenchmarkId;

    struct Owner {
        std::string_view name; ///< as written
        std::int64_t family = -1;
        std::int64_t instance = -1;
        double threads = 1;
        BenchmarkId repeats = -1; ///< the benchmark of this name that an earlier process wrote
    };

    explicit RowOwners(MeasurementsBuilder& builder)
        : m_builder(builder)
    {
    }

    /// Adds the benchmark to the builder if it is new. `statistic` is empty unless the row is an aggregate.
    BenchmarkId ownerOf(std::string_view name, const GoogleRow& row, std::string_view statistic = {});
    /// By id.
    const std::vector<Owner>& all() const { return m_owners; }

    /// Gives the run its measurements. What several processes wrote pools if it looks like reruns, with a warning.
    void finish(Run& run, std::vector<Problem>& problems) &&;

private:
    using Indexes = std::pair<std::int64_t, std::int64_t>; ///< family and instance

    /// What one process has written of a benchmark so far.
    struct Progress {
        BenchmarkId benchmark = -1;
        std::int64_t repetitionsInOrder = 0; ///< all below this number have come, as is usual
        std::set<std::int64_t> otherRepetitions;
        std::string_view firstStatistic;

        /// False if the process has written such a row already.
        bool take(std::int64_t repetition, std::string_view statistic);
    };

    struct Namesakes {
        std::map<Indexes, Progress> byIndexes;
        QVarLengthArray<BenchmarkId, 2> benchmarks;
    };

    BenchmarkId add(std::string_view name, Name written, const GoogleRow& row, BenchmarkId repeats);
    void numberNamesakes();

    MeasurementsBuilder& m_builder;
    std::vector<Owner> m_owners;
    QHash<Name, Namesakes> m_namesakes;
    QHash<Indexes, Name> m_firstNames;
    Progress* m_last = nullptr; ///< most rows go on where the last one was
};

} // namespace benchlens
