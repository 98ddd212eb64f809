#pragma once

#include "base/field_tree.h"
#include "items/table.h"

namespace benchlens {

/// Every field of a record as a tree; a row's full name is its path, such as `entries.entry[2].name`.
Table fieldsTree(Field root);

} // namespace benchlens
