#pragma once

#include "analysis/side.h"

#include <QStringList>

namespace benchlens {

QStringList originKeys(const Runs& runs);

/// None for an empty path.
Runs runsAtOrBelow(const QString& path, const Runs& runs);

/// The runs as one side, named after what they have in common.
Side sideOf(const Runs& runs);
std::vector<Side> sidePerRun(const Runs& runs);
/// Only the paths that have runs at or below them.
std::vector<Side> sidePerPath(const QStringList& paths, const Runs& runs);
std::vector<Side> sidePerMachine(const Runs& runs);
/// Pools the sides past the fiftieth into that one, where their differences still count.
std::vector<Side> fewEnoughToShow(std::vector<Side> sides);

/// With only the wanted runs, and without the sides that have none.
std::vector<Side> sidesWhere(std::vector<Side> sides, const auto& isWanted)
{
    for (Side& side : sides)
        side.runs = runsWhere(side.runs, isWanted);
    std::erase_if(sides, [](const Side& side) { return side.runs.empty(); });
    return sides;
}

/// Whether they share a benchmark's name, or both hold autotune files or tensors of one format.
bool haveSomethingInCommon(const Runs& first, const Runs& second);

/// The runs that their file calls so: a variant, a baseline of Criterion's, a job.
Runs runsCalled(const QString& name, const Runs& runs);

qsizetype recordedCommitCount(const Runs& runs);
bool isNameOfProbeFile(const QString& name);
/// Whether the runs are a history rather than repetitions.
bool spansManyCommits(const Runs& runs);

/// Under their labels, the baseline first, if the runs are those of one experiment of the probe. Otherwise none.
std::vector<Side> sidesOfExperiment(const Runs& runs);

inline constexpr qsizetype mostAlternatives = 20;
/// A side for each file or folder in it, if those are a few ways to do one thing, such as implementations, or
/// for each of its named variants. Otherwise none.
std::vector<Side> alternativesIn(const Side& folder);

/// For a pivot. A lone folder gives a side for each thing in it, if those measure the same benchmarks and their names
/// do not count up as commits or repetitions do.
std::vector<Side> sidesToExplore(std::vector<Side> sides);

} // namespace benchlens
