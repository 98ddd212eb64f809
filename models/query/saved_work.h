#pragma once

#include "analysis/compare/comparison.h"
#include "query/history_choices.h"
#include "sources/files/loading.h"

#include <QJsonObject>

namespace benchlens {

/// Paths that were opened together.
struct OpenedPaths {
    QStringList paths;
    ReadOptions options;
};

/// What is open, and what the user has said about single runs, by their ids. Paths are absolute.
struct Sources {
    std::vector<OpenedPaths> opened;
    QHash<QString, QString> names;
    QHash<QString, TimeBasis> timeBases;
    QSet<QString> removed;

    QStringList paths() const;
    bool isRemoved(const Run& run) const { return !removed.isEmpty() && removed.contains(runId(run)); }
    /// The run under the user's name for it. `labels` are those of `paths()`.
    RunPtr named(const RunPtr& run, const QHash<QString, QString>& labels) const;
};

struct SavedSide {
    QString name;
    int colour = 0;
    QStringList runIds;
    QString path; ///< as Side has it
};

/// How sides are compared, apart from the metrics.
struct CompareChoices {
    std::vector<NameRule> renames;
    std::optional<NameRule> pairing;
    bool usesPastNoise = false;

    std::vector<NameRule> rules() const { return pairing ? std::vector{*pairing} : renames; }
    /// Under a pairing, a lone side is compared with itself.
    void addPairedSide(std::vector<Side>& sides) const;
};

/// All that a workspace file holds.
struct SavedWork {
    Sources sources;
    std::vector<SavedSide> sides; ///< the baseline first
    MetricSettings metrics;
    CompareChoices comparing;
    HistoryChoices history;
    QStringList selectedRuns;
    QJsonObject view; ///< only the window knows its meaning

    /// The sides with those of their runs that are among `open`; a side may be left empty.
    std::vector<Side> sidesAmong(const Runs& open) const;
    /// A problem for each side that lacks runs. `path` is the workspace's.
    std::vector<Problem> lossesOf(const std::vector<Side>& found, const QString& path) const;
    /// What was at or below `from` is then at `to`; an empty `to` drops it.
    void move(const QString& from, const QString& to);
    /// `past` lends its noise if that is chosen; it may then take a while.
    CompareOptions compareOptions(const std::vector<Side>& compared, const Runs& past) const;
};

/// Reads those runs again that have a basis of their own, by id.
Loaded withTimeBases(Loaded loaded, const QHash<QString, TimeBasis>& bases);

/// Reads the sources, and applies the user's word on each run.
Loaded loadSources(const Sources& sources);

} // namespace benchlens
