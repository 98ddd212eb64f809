#pragma once

#include "analysis/history/benchmark_rules.h"
#include "analysis/history/timeline.h"
#include "analysis/machines/machine_class.h"
#include "analysis/metric_settings.h"
#include "analysis/side.h"
#include "analysis/steps/detection.h"
#include "base/cancellation.h"
#include "base/name_pattern.h"
#include "base/paged_vector.h"

#include <QMap>
#include <QSet>

/// A `commit` here is a place on the timeline, and an `index` a place among a series' points.
namespace benchlens {

struct SetupChange {
    int commit = 0;
    QString text;
};

/// The runs whose results are comparable: one suite on one machine class, in one variant.
struct Track {
    Name suite;
    MachineClass machineClass;
    QMap<QString, QString> setup;          ///< as SeriesKey has it
    QString machine;                       ///< the label, with the values of any keys that the user splits by
    QString variant;                       ///< empty where there is only one
    QString shortVariant;                  ///< without what all the variants' names share
    std::vector<int> commits;              ///< where it has runs that count
    std::vector<Runs> runs;                ///< at each of those
    std::vector<SetupChange> setupChanges; ///< in what may affect timings
    int newestOfSuite = 0;                 ///< the last commit at which any track of the suite has runs
    int firstRecent = 0;                   ///< the oldest of the project's last few commits

    Runs runsAt(int commit) const;
    /// -1 if it begins later.
    int newestCommitUpTo(int commit) const;
};

/// The runs of one commit, pooled.
struct HistoryPoint {
    int commit = 0;
    int count = 0;
    double value = 0;
    float below = 0; ///< the spread, from `value`: the range of a few samples, the quartiles of more
    float above = 0;
};

using HistoryPoints = PagedVector<HistoryPoint>;

struct HistoryFailure {
    int commit = 0;
    QString cause;        ///< as JSON and CSV have it
    QString plainerCause; ///< if there is one

    const QString& describe() const { return plainerCause.isEmpty() ? cause : plainerCause; }
};

struct Step : DetectedStep {
    double before = 0; ///< the levels: the median up to the neighbouring step
    double after = 0;
    std::optional<int> revertedAt; ///< the index of the later step that undid it
    bool isRevert = false;
    /// Noise alone would seldom make one like it, even among all the history's series.
    bool standsOut = true;
    /// The level before the small steps in one direction that lead up to this one; without any, `before`.
    double climbStart = 0;
    QString setupChange; ///< within the range of suspects
};

/// How far single runs stray from their level.
struct Scatter {
    double deviation = 0; ///< of logs, outliers included
    int degreesOfFreedom = 0;
};

struct Series {
    int track = 0;
    Name benchmark;
    Name metric;
    Unit unit;
    Direction direction = Direction::Unknown;
    double threshold = 0;
    bool hasBounds = false;
    bool isMuted = false;
    QString rule; ///< the user's, in words

    HistoryPoints points;
    std::vector<HistoryPoint> apart; ///< presubmit runs, other branches, and commits that could not be placed
    std::vector<HistoryFailure> failures;
    std::vector<Step> steps;
    std::optional<Drift> drift; ///< its `to` is where it would have led without any step
    double lastLevel = notANumber;
    Scatter noise;
    /// The level that the last point left, if it is worse by more than the threshold and the noise, and is no step.
    std::optional<double> unconfirmedFrom;
};

struct History {
    Timeline timeline;
    std::vector<Track> tracks;
    QHash<const Run*, int> trackOfRun;
    std::vector<Series> series;
    std::vector<Name> metrics;  ///< all that the runs have, chosen or not
    QSet<Name> inSeveralSuites; ///< benchmarks
    std::vector<NameRule> joins;
    QStringList variants;     ///< those that were found, or that folders give
    QStringList variantBasis; ///< as Variants has it

    const Track& trackOf(const Series& each) const { return tracks[each.track]; }
    const TimelineCommit& commitOf(const Series& each, int index) const
    {
        return timeline.commits[each.points[index].commit];
    }
    /// The benchmark's name, with its suite where several have that name.
    QString labelOf(const Series& each) const;
    /// "a..b", as git takes it: after the last commit that is surely good, up to the first that is surely not.
    QString suspectsOf(const Series& each, const Step& step) const;
    Side sideAt(const Series& each, int commit) const;
};

using HistoryPtr = std::shared_ptr<const History>;

struct HistoryOptions {
    MetricChoice metric;
    NamePattern names;
    MetricSettings settings;
    QStringList
        splitBy; ///< keys of settings and "folder", in place of the variants found; or "none" to join even the machines
    std::optional<GitCommits> repository;
    QSet<QString> excludedRuns; ///< by origin key
    int recentCommits = 10;
    Cancellation cancellation;
    bool findsSeries = true;
    QString branch;
    BenchmarkRules rules;
    std::vector<NameRule> joins; ///< of suites and benchmarks to their successors
    Runs outsiders;              ///< runs that will be judged by it, so that all must follow one convention
};

/// Of HistoryOptions::splitBy, without "folder" and "none".
std::vector<Name> settingKeysAmong(const QStringList& splitBy);

History historyOf(const Runs& runs, const HistoryOptions& options = {});

/// Other ÷ base; nothing unless both are positive.
std::optional<double> ratioOf(double base, double other);

} // namespace benchlens
