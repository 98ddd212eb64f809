#pragma once

#include "results/run.h"

namespace benchlens {

/// The settings by which the probe's runs say which experiment they are of.

inline constexpr const char* experimentNameKey = "experiment.name";
inline constexpr const char* experimentSideKey = "experiment.side";
inline constexpr const char* experimentPlaceKey = "experiment.place"; ///< of the side; 0 for the baseline
/// The keys of the settings that the sides differ in on purpose, with spaces between them.
inline constexpr const char* experimentVariesKey = "experiment.varies";
/// A side's working folder, where the sides have different ones.
inline constexpr const char* experimentFolderKey = "experiment.folder";
/// Followed by the name of what a sweep varies.
inline constexpr const char* sweepPrefix = "sweep.";

/// The value that all the runs have under that key; empty if they have several.
QString sharedSettingOf(const Runs& runs, const char* key);

bool isOfSweep(const Run& run);

} // namespace benchlens
