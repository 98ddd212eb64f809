#pragma once

#include "base/problem.h"
#include "formats/google/row.h"
#include "results/measurements_builder.h"
#include "results/run.h"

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
        std::int64_t repetitionsInOrder = 0; ///< all below this number have come, as is usual
        std::set<std::int64_t> otherRepetitions;
        std::string_view firstStatistic;

        /// False if the process has written such a row already.
        bool take(std::int64_t repetition, std::string_view statistic);
    };

    /// The benchmarks that were written under one name.
    struct Namesakes {
        std::vector<BenchmarkId> benchmarks;
        std::map<Indexes, BenchmarkId> newestByIndexes;
    };

    Indexes indexesOf(BenchmarkId benchmark) const
    {
        return {m_owners[benchmark].family, m_owners[benchmark].instance};
    }
    BenchmarkId findOrAdd(std::string_view name, const GoogleRow& row);
    /// The name of the first benchmark with these indexes; empty if there is none.
    std::string_view firstNameAt(Indexes indexes);
    Namesakes& namesakesOf(Name written);
    /// If the name is taken, it gets the first free number from `number` on.
    BenchmarkId add(std::string_view name, Name written, const GoogleRow& row, BenchmarkId repeats, size_t number);
    BenchmarkId addNamesake(std::string_view name, const GoogleRow& row, BenchmarkId repeats);
    void numberNamesakes();

    MeasurementsBuilder& m_builder;
    std::vector<Owner> m_owners;
    std::vector<Progress> m_progress; ///< by id
    QHash<Name, BenchmarkId> m_firstByName;
    BenchmarkId m_last = -1; ///< most rows go on where the last one was

    // Few files repeat a name, so these are filled only once one does.
    QHash<Name, Namesakes> m_namesakes;
    std::map<Indexes, std::string_view> m_firstNames;
    BenchmarkId m_firstNamesEnd = 0; ///< the benchmarks before this one are in m_firstNames
};

} // namespace benchlens
