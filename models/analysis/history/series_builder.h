#pragma once

#include "analysis/history/history.h"

namespace benchlens {

/// Values behind a series' points, commit after commit.
struct Repetitions {
    PagedVector<double> values;
    PagedVector<int> counts; ///< for each point; empty while all are 1, which spares a long history much memory

    bool hasAny() const { return !counts.empty(); }
    int countAt(size_t point) const { return counts.empty() ? 1 : counts[point]; }
    /// Gives the values that were added since the last point to that one.
    void closePoint(size_t point, int count);
};

/// A series with its points, and what the search for its steps needs besides.
struct SeriesDraft {
    Series series;
    MetricMeaning meaning; ///< of all its runs
    int nextUnit = -1;     ///< the draft of the same metric in a unit that cannot be converted
    Repetitions runs;      ///< each run's median
    Repetitions samples;   ///< kept only while the series is short
    /// By commit, how far recent points lay on the bad side of their level, in multiples of what noise usually reaches.
    std::vector<std::pair<int, double>> spikes;
    double lastPointsReach = 0; ///< the same for an unconfirmed last point
};

/// Takes runs in the order of their commits.
class SeriesBuilder
{
public:
    /// With a file, points go there as they come.
    SeriesBuilder(const HistoryOptions& options, int commitCount, std::shared_ptr<PageFile> pages);

    void add(const Run& run, int track, int commit, bool isApart);
    /// Pools what was added since the last call.
    void closeCommit(int commit);

    const std::vector<Name>& metrics() const { return m_metrics; }
    /// A sentence for each change between units that cannot be converted.
    const QStringList& warnings() const { return m_warnings; }
    std::vector<SeriesDraft> finish() &&;

private:
    struct BenchmarkState {
        bool isChosen = false;
        Name primary; ///< set by the first run that has a value, so that a series does not change its metric
        std::vector<HistoryFailure> errors;
        QHash<Name, int> series; ///< by metric; -1 for one that is not chosen
    };

    /// That of its successor, unless the run has that one too.
    Name nameOf(const Benchmark& benchmark, const Measurements& measurements);
    BenchmarkState& stateOf(int track, Name benchmark);
    void addValue(int place, const Measurements& measurements, const Metric& metric, int commit, bool isApart);
    int seriesOf(BenchmarkState& state, int track, Name benchmark, Name metric, const MetricMeaning& meaning);

    const HistoryOptions& m_options;
    NameLookup m_names;
    int m_commitCount;
    std::shared_ptr<PageFile> m_pages;
    QHash<std::pair<int, Name>, BenchmarkState> m_benchmarks;
    std::vector<SeriesDraft> m_drafts;
    std::vector<std::vector<double>> m_pending; ///< for each draft, the samples of the open commit
    std::vector<std::pair<int, size_t>>
        m_touched; ///< drafts with runs at the open commit, and how many they had before
    std::vector<Name> m_metrics;
    QSet<Name> m_seenMetrics;
    QStringList m_warnings;
};

} // namespace benchlens
