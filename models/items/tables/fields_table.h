#pragma once

#include "items/table.h"
#include "results/field_tree.h"

namespace benchlens {

/// Every field of a record as a tree; a row's full name is its path, such as `entries.entry[2].name`.
Table fieldsTree(Field root);

} // namespace benchlens
