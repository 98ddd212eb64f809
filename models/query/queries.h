#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/events/review.h"
#include "base/problem.h"
#include "query/chart_styles.h"
#include "sources/loaded_runs.h"

namespace benchlens {

/// Questions as values. The command line parses them, pages edit them, a workspace stores them, and `evaluate` answers
/// them for all of those. Evaluating may wait for git or a source: keep it off the GUI thread.

/// Which runs make a side.
struct SideQuery {
    QString name; ///< empty: named after its runs
    int colour = 0;
    QStringList originKeys;
    QString path; ///< if set, the side is whatever lies at or below it now
};

std::vector<SideQuery> queriesOf(const std::vector<Side>& sides);

/// For sides that were read apart, perhaps from one file under different options. Adds their runs to `source`.
std::vector<SideQuery> addSides(const std::vector<Side>& sides, LoadedRuns& source);

/// A side may be left empty.
std::vector<Side> evaluate(const std::vector<SideQuery>& sides, const RunSource& source,
                           const Cancellation& cancellation = {});

/// How the runs of a history are ordered, split and left out.
struct HistoryChoices {
    QString repository;
    QStringList splitBy;        ///< as HistoryOptions has it
    QSet<QString> excludedRuns; ///< by origin key
    QString branch;             ///< the line to follow; empty for the main one
    BenchmarkRules rules;
    std::vector<NameRule> joins;
};

/// How every benchmark of a source fared across commits.
struct HistoryQuery {
    MetricChoice metric;
    NamePattern names;
    MetricSettings settings;
    HistoryChoices choices;
    int recentCommits = HistoryOptions().recentCommits;
};

struct HistoryAnswer {
    HistoryPtr history;
    /// With the repository or the branch. The commits are then in another order, and the timeline's warnings say so. A
    /// gate must not go on.
    std::optional<Problem> repositoryProblem;
};

HistoryAnswer evaluate(const HistoryQuery& query, const RunSource& source, const Cancellation& cancellation = {});

/// The same, with its values converted so that they can be compared with `outsiders`, which are not part of it.
HistoryAnswer historyAlignedWith(const Runs& outsiders, const HistoryQuery& query, const RunSource& source,
                                 const Cancellation& cancellation = {});

/// With only its timeline and tracks, for those who need no series.
HistoryAnswer outlineOf(const HistoryChoices& choices, const RunSource& source, const Cancellation& cancellation = {});

/// How sides are compared, apart from the metrics.
struct CompareChoices {
    NameRules names;
    bool usesPastNoise = false;

    /// Under a pairing, a lone side is compared with itself.
    void addPairedSide(std::vector<Side>& sides) const;
};

/// Each later side against the first.
struct CompareQuery {
    std::vector<SideQuery> sides;
    MetricSettings settings;
    CompareChoices choices;
    HistoryChoices past; ///< for `usesPastNoise`
};

/// The past noise comes from `pastSource`, or without one from `source`.
std::vector<ComparisonPtr> evaluate(const CompareQuery& query, const RunSource& source,
                                    const Cancellation& cancellation = {}, const RunSource* pastSource = nullptr);

/// Every metric, for judging the sides: the runs to be judged must not count as their own noise.
HistoryPtr historyBehind(const std::vector<Side>& sides, const RunSource& past, HistoryChoices choices,
                         const Cancellation& cancellation = {});

/// What the user has chosen for all queries.
struct SharedChoices {
    MetricSettings metrics;
    CompareChoices comparing;
    HistoryChoices history;
    Annotations annotations;
    ChartStyles charts;

    CompareQuery compareQuery(std::vector<SideQuery> sides) const
    {
        return {std::move(sides), metrics, comparing, history};
    }
    HistoryQuery historyQuery(const MetricChoice& metric, const NamePattern& names = {}) const
    {
        return {metric, names, metrics, history};
    }
};

} // namespace benchlens
