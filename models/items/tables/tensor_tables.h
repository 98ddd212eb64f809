#pragma once

#include "analysis/tensors/slice.h"
#include "analysis/tensors/tensor_diff.h"
#include "base/secrets.h"
#include "items/table.h"

namespace benchlens {

/// The first elements, of the slice if there is one, a row each.
Table elementsTable(const TensorPtr& tensor, const std::optional<Slice>& slice, int limit, Secrets secrets);

Table worstElementsTable(const TensorDiff& diff, Secrets secrets);

/// For a tensor without elements: its objects as a tree, or its first bytes.
Table opaqueTensorTable(const TensorPtr& tensor, int limit, Secrets secrets);

} // namespace benchlens
