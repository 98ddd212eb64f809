#pragma once

#include "sources/library/database.h"

namespace benchlens {

/// 0 for a database without any table, which can become a library. Throws LibraryError for one that is something
/// else, or of a newer version.
int schemaVersionOf(Database& database);

/// Makes the tables, or brings them up to this version. Call it inside Database::write.
void upgradeSchema(Database& database);

} // namespace benchlens
