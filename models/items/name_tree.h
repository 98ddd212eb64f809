#pragma once

#include <QStringList>

#include <vector>

namespace benchlens {

struct NameNode {
    int parent = -1;
    QString label;
    QString path;  ///< the full name, or what the names below a branch share
    int item = -1; ///< which of the names; -1 for a branch
};

/// Groups names by their leading parts. A part that only one name has makes no branch. Parents come first.
std::vector<NameNode> nameTree(const std::vector<QStringList>& names);

} // namespace benchlens
