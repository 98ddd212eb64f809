#pragma once

#include <QStringList>

#include <vector>

namespace benchlens {

/// The places of the texts in the order of naturalLess, several times faster than sorting by it. Equal texts keep
/// their order.
std::vector<int> naturalOrder(const QStringList& texts, Qt::SortOrder order);

} // namespace benchlens
