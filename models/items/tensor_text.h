#pragma once

#include "analysis/tensors/named_tensors.h"
#include "analysis/tensors/tensor_diff.h"
#include "analysis/tensors/tensor_statistics.h"
#include "items/details.h"

#include <QJsonObject>

/// Tensors in words and in JSON.
namespace benchlens {

/// Exact: the shortest text that reads back as the same element. Bytes that are no UTF-8 are escaped.
QString elementText(const Tensor& tensor, qint64 index, Secrets secrets);
/// For a cell: of a long string, such as an image, only the beginning and the size.
QString elementPreview(const Tensor& tensor, qint64 index, Secrets secrets);
QJsonValue elementJson(const Tensor& tensor, qint64 index, Secrets secrets);

/// For a computed number; empty for NaN.
QString errorText(double error);

/// "DT_FLOAT [2, 3]".
QString tensorSummary(const Tensor& tensor);
QString diffSummary(const TensorDiff& diff);

Details tensorDetails(const TensorNumbers& numbers, const TensorStatistics& statistics);
Details tensorDiffDetails(const TensorDiff& diff);

/// Without the values.
QJsonObject tensorJson(const TensorNumbers& numbers, const TensorStatistics& statistics);
/// Without the worst elements.
QJsonObject tensorDiffJson(const TensorDiff& diff);

/// Empty unless they fail a tolerance that is too tight for their dtype.
QString toleranceHint(const TensorDiff& diff);

QString namedDiffSummary(const std::vector<NamedTensorDiff>& all);

} // namespace benchlens
