#pragma once

#include "sources/library/library.h"
#include "workspace/saved_work.h"

namespace benchlens {

/// A library keeps the part of a workspace that a team shares: triage, notes, mutes, thresholds, directions, renames,
/// exclusions and what series are split by. The functions that reach it throw LibraryError.

/// The first library among the sources; empty if there is none.
QString libraryAmong(const Sources& sources);

/// With the library as its one source.
SavedWork readLibraryWork(const QString& location);

/// Changes the library's part as it is at that moment. Gives the entries that it replaced with something else.
TriageEntries editLibraryWork(const QString& location, const std::function<void(SavedWork&)>& edit);

/// Finds the events of its whole history, as `history` does, and stores them for SQL clients. Gives a sentence.
QString storeLibraryEvents(const QString& location, std::vector<Problem>& problems);

/// Only the shared part.
SavedWork sharedPartOf(const SavedWork& work);
/// For comparing: equal where the shared parts are equal.
QByteArray sharedContentOf(const SavedWork& work);
/// Replaces the shared part of `target`.
void takeSharedPart(const SavedWork& shared, SharedChoices& target);

/// For runs that are excluded in `work` and lie outside the library: excludes the library's copies of them instead.
void moveExclusionsInto(const QString& location, const Runs& open, SavedWork& work);

} // namespace benchlens
