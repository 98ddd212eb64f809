#include "workspace/saved_work.h"

#include "base/paths.h"
#include "base/text.h"
#include "query/run_groups.h"
#include "results/run_id.h"

#include <QFileInfo>

namespace benchlens {

std::vector<Problem> SavedWork::lossesOf(const std::vector<Side>& found, const QString& path) const
{
    std::vector<Problem> problems;
    for (size_t i = 0; i < sides.size(); ++i) {
        const QStringList present = originKeys(found[i].runs);
        const QSet<QString> expected(sides[i].originKeys.begin(), sides[i].originKeys.end());
        if (const qsizetype lost = (expected - QSet(present.begin(), present.end())).size(); lost > 0)
            problems.push_back({Problem::Kind::Incomplete, path,
                                found[i].runs.empty()
                                    ? Tr::tr("no run of the side '%1' was found").arg(sides[i].name)
                                    : Tr::tr("the side '%1' lacks %2 of its %3 runs")
                                          .arg(sides[i].name, asText(lost), asText(sides[i].originKeys.size()))});
    }
    return problems;
}

void SavedWork::changeKeys(const std::function<QString(const QString&)>& changed)
{
    const auto changeAll = [&](auto& keys) {
        for (const QString& key : std::exchange(keys, {})) {
            if (!changed(key).isEmpty())
                keys << changed(key);
        }
    };
    const auto changeHash = [&](auto& byKey) {
        for (const QString& key : byKey.keys()) {
            if (const auto value = byKey.take(key); !changed(key).isEmpty())
                byKey.insert(changed(key), value);
        }
    };
    changeHash(sources.names);
    changeHash(sources.timeBases);
    changeHash(runIds);
    changeAll(sources.removed);
    changeAll(history.excludedRuns);
    changeAll(selectedRuns);
    for (SideQuery& side : sides)
        changeAll(side.originKeys);
}

void SavedWork::move(const QString& from, const QString& to)
{
    const auto moved = [&](const QString& pathOrKey) {
        if (!isAtOrBelow(pathOrKey, from) && pathInOriginKey(pathOrKey) != from)
            return pathOrKey;
        return to.isEmpty() ? to : to + pathOrKey.mid(from.size());
    };
    for (OpenedPaths& source : sources.opened) {
        std::ranges::transform(source.paths, source.paths.begin(), moved);
        source.paths.removeAll(QString());
    }
    std::erase_if(sources.opened, [](const OpenedPaths& source) { return source.paths.isEmpty(); });

    // A run's name begins with its folder's, which places it in the tree.
    const QString oldFolder = QFileInfo(from).fileName() + u'/';
    for (auto name = sources.names.begin(); name != sources.names.end(); ++name) {
        if (moved(name.key()) != name.key() && name->startsWith(oldFolder))
            *name = QFileInfo(to).fileName() + u'/' + name->mid(oldFolder.size());
    }
    changeKeys(moved);
    for (SideQuery& side : sides)
        side.path = moved(side.path);

    // Without the baseline all sides go, or the next one would silently become the baseline.
    const bool hasBaseline = !sides.empty() && !sides.front().originKeys.isEmpty();
    std::erase_if(sides, [&](const SideQuery& side) { return side.originKeys.isEmpty() || !hasBaseline; });
}

QSet<QString> SavedWork::keysWorthFollowing() const
{
    QSet<QString> keys = history.excludedRuns + QSet(sources.names.keyBegin(), sources.names.keyEnd());
    for (const SideQuery& side : sides) {
        if (side.path.isEmpty())
            keys.unite({side.originKeys.begin(), side.originKeys.end()});
    }
    return keys;
}

bool SavedWork::followMovedRuns(const Runs& open)
{
    const LoadedRuns present(open);
    QHash<QString, QString> missing; // by id
    for (const auto& [key, id] : runIds.asKeyValueRange()) {
        if (!present.find(key) && !sources.removed.contains(key))
            missing.insert(id, key);
    }
    QHash<QString, QString> newKeys;
    for (auto run = open.begin(); run != open.end() && !missing.isEmpty(); ++run) {
        if (runIds.contains(originKey(**run)))
            continue;
        if (const QString oldKey = missing.take((*run)->isWhole() ? runId(**run) : (*run)->origin.idInLibrary);
            !oldKey.isEmpty())
            newKeys.insert(oldKey, originKey(**run));
    }
    changeKeys([&](const QString& key) { return newKeys.value(key, key); });
    return !newKeys.isEmpty();
}

} // namespace benchlens
