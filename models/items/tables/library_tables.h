#pragma once

#include "items/table.h"
#include "sources/library/library.h"

namespace benchlens {

Table libraryRunsTable(std::vector<LibraryEntry> entries);
/// With who said each thing, and when.
Table libraryTriageTable(const TriageEntries& entries);

/// What an entry says, in words.
QString describe(const TriageEntry& entry);

} // namespace benchlens
