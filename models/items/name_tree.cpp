#include "items/name_tree.h"

#include <QHash>

namespace benchlens {

std::vector<NameNode> nameTree(const std::vector<QStringList>& names)
{
    constexpr qsizetype deepest = 8;
    const auto branchDepth = [&](const QStringList& parts) { return std::min(deepest, parts.size() - 1); };
    const auto prefix = [](const QStringList& parts, qsizetype length) { return parts.first(length).join(u'/'); };

    QHash<QString, int> namesBelow;
    for (const QStringList& parts : names) {
        for (qsizetype length = 1; length <= branchDepth(parts); ++length)
            ++namesBelow[prefix(parts, length)];
    }

    std::vector<NameNode> nodes;
    QHash<QString, int> branches;
    for (size_t item = 0; item < names.size(); ++item) {
        const QStringList& parts = names[item];
        int parent = -1;
        qsizetype used = 0;
        for (qsizetype length = 1; length <= branchDepth(parts); ++length) {
            const QString path = prefix(parts, length);
            const int count = namesBelow[path];
            const bool nextHoldsAll = length < branchDepth(parts) && namesBelow[prefix(parts, length + 1)] == count;
            if (count == 1 || nextHoldsAll)
                continue;
            if (!branches.contains(path)) {
                branches.insert(path, static_cast<int>(nodes.size()));
                nodes.push_back({parent, parts.sliced(used, length - used).join(u'/'), path});
            }
            parent = branches[path];
            used = length;
        }
        nodes.push_back({parent, parts.sliced(used).join(u'/'), parts.join(u'/'), static_cast<int>(item)});
    }
    return nodes;
}

} // namespace benchlens
