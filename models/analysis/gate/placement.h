#pragma once

#include "analysis/history/history.h"

namespace benchlens {

/// A run from outside a history, with the part of that history that it can be compared with.
struct PlacedRun {
    RunPtr run;
    Name suite; ///< as the history calls it
    QString variant;
    int track = -1;
    QString obstacle; ///< why it has no track
    /// If set, the base code ran in turns with it, and only the ratio of the two counts.
    RunPtr base;
};

/// Finds the suite, variant and machine class of a run among those that a history has up to some commit.
class RunPlacer
{
public:
    /// `variant` narrows the choice, as ReviewFilter's does.
    RunPlacer(const History& history, int lastCommit, const QString& variant = {});

    PlacedRun place(const RunPtr& run) const;
    /// -1 if there is none, or if several fit.
    int trackOf(Name suite, const QString& variant, const MachineClass& machine) const;
    /// The track's newest; none if it has none yet.
    Runs newestRunsOf(int track) const;

private:
    Name suiteOf(const Run& run) const;
    QStringList variantsOf(const Run& run, Name suite) const;

    const History& m_history;
    int m_lastCommit;
    std::vector<int> m_tracks; ///< those that can be chosen, the most recently measured first
};

} // namespace benchlens
