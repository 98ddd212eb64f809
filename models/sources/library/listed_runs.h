#pragma once

#include "sources/files/loading.h"

namespace benchlens {

/// The window lists all of a library's runs, and reads each only once a page needs it; see Run::store.

/// What the window reads on opening a library: all of a small one, and enough of any to choose the first page.
inline const HistoryExtent firstGlance{.commits = 10, .results = 50'000, .listsOthers = true};

/// Of each library among the runs, only the newest commits. `notes` gets a warning for each that has more.
Runs withinExtent(const Runs& runs, const std::function<HistoryExtent(const QString& library)>& extentOf,
                  std::vector<Problem>* notes = nullptr);

/// Whether `read` is the run that `listed` stands for, with more of its benchmarks.
bool saysMoreThan(const Run& read, const Run& listed);

enum class RunDepth : bool { Whole, Outline };

/// Hands the runs to the observer in batches. One that cannot be read gives a problem.
void readListed(const Runs& listed, RunDepth depth, const LoadObserver& observer);

} // namespace benchlens
