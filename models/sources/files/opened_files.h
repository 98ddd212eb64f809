#pragma once

#include "sources/files/loading.h"
#include "sources/loaded_runs.h"

#include <QSet>

namespace benchlens {

/// Paths that were opened together.
struct OpenedPaths {
    QStringList paths;
    ReadOptions options;
};

/// What is open, and what the user has said about single runs, by their origin keys. Paths are absolute.
struct Sources {
    std::vector<OpenedPaths> opened;
    QHash<QString, QString> names;
    QHash<QString, TimeBasis> timeBases;
    QSet<QString> removed;

    QStringList paths() const;
    /// The paths that were last opened with this file among or below them.
    OpenedPaths holderOf(const QString& file) const;
    /// Puts each run in under the user's name for it, or else under one that tells its path from the others.
    void addNamed(const Runs& runs, LoadedRuns& target) const;
    Runs withoutRemoved(const Runs& runs) const;
};

/// Reads those runs again that have a basis of their own, by origin key.
Loaded withTimeBases(Loaded loaded, const QHash<QString, TimeBasis>& bases);

/// Reads the sources at once, to the same runs that a window's workspace arrives at part by part.
Loaded loadSources(const Sources& sources);

} // namespace benchlens
