#pragma once

#include "results/run.h"

namespace benchlens {

/// Facts about a run that many writers spell alike.

/// Unix seconds, from those or from ISO 8601 and its near kin. A date without a zone is taken as UTC, so that order
/// does not depend on who opens the file.
std::optional<double> parseDate(const QString& text);

/// Takes the value if the key names the commit's id, date, subject or branch, and that is still unset. False if it
/// should be kept as a setting, as a branch also is.
bool takeCommitFact(const QString& key, const QString& value, Commit& commit);
bool namesCommitFact(const QString& key);

/// Without its folder and ".exe".
QString executableName(const QString& path);

} // namespace benchlens
