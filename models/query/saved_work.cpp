#include "query/saved_work.h"

#include "base/text.h"
#include "query/run_groups.h"

#include <QFileInfo>

namespace benchlens {

QStringList Sources::paths() const
{
    QStringList all;
    for (const OpenedPaths& each : opened)
        all += each.paths;
    all.removeDuplicates();
    return all;
}

RunPtr Sources::named(const RunPtr& run, const QHash<QString, QString>& labels) const
{
    const QString name = names.isEmpty() ? QString() : names.value(runId(*run));
    if (name.isEmpty())
        return withDistinctName(run, labels);
    auto renamed = std::make_shared<Run>(*run);
    renamed->name = name;
    return withDistinctName(renamed, labels);
}

void CompareChoices::addPairedSide(std::vector<Side>& sides) const
{
    if (pairing && sides.size() == 1)
        sides.push_back({sides.front().name, sides.front().runs, 1});
}

std::vector<Side> SavedWork::sidesAmong(const Runs& open) const
{
    QHash<QString, RunPtr> byId;
    for (const RunPtr& run : open)
        byId.insert(runId(*run), run);
    std::vector<Side> found;
    for (const SavedSide& saved : sides) {
        Side& side = found.emplace_back(Side{saved.name, runsAtOrBelow(saved.path, open), saved.colour, saved.path});
        for (const QString& id : saved.path.isEmpty() ? saved.runIds : QStringList()) {
            if (byId.contains(id))
                side.runs.push_back(byId[id]);
        }
        if (side.name.isEmpty())
            side.name = sideOf(side.runs).name;
    }
    return found;
}

std::vector<Problem> SavedWork::lossesOf(const std::vector<Side>& found, const QString& path) const
{
    std::vector<Problem> problems;
    for (size_t i = 0; i < sides.size(); ++i) {
        const QStringList present = runIds(found[i].runs);
        const QSet<QString> expected(sides[i].runIds.begin(), sides[i].runIds.end());
        if (const qsizetype lost = (expected - QSet(present.begin(), present.end())).size(); lost > 0)
            problems.push_back({Problem::Kind::Incomplete, path,
                                found[i].runs.empty() ? phrase("no run of the side '%1' was found", sides[i].name)
                                                      : phrase("the side '%1' lacks %2 of its %3 runs", sides[i].name,
                                                               lost, sides[i].runIds.size())});
    }
    return problems;
}

void SavedWork::move(const QString& from, const QString& to)
{
    const auto moved = [&](const QString& pathOrId) {
        if (!isAtOrBelow(pathOrId, from) && pathInRunId(pathOrId) != from)
            return pathOrId;
        return to.isEmpty() ? to : to + pathOrId.mid(from.size());
    };
    const auto moveAll = [&](auto& texts) {
        for (const QString& text : std::exchange(texts, {})) {
            if (!moved(text).isEmpty())
                texts << moved(text);
        }
    };
    const auto moveKeys = [&](auto& byRun) {
        for (const QString& id : byRun.keys()) {
            if (const auto value = byRun.take(id); !moved(id).isEmpty())
                byRun.insert(moved(id), value);
        }
    };
    for (OpenedPaths& source : sources.opened)
        moveAll(source.paths);
    std::erase_if(sources.opened, [](const OpenedPaths& source) { return source.paths.isEmpty(); });
    // A run's name begins with its folder's, which places it in the tree.
    const QString oldFolder = QFileInfo(from).fileName() + u'/';
    for (auto name = sources.names.begin(); name != sources.names.end(); ++name) {
        if (moved(name.key()) != name.key() && name->startsWith(oldFolder))
            *name = QFileInfo(to).fileName() + u'/' + name->mid(oldFolder.size());
    }
    moveKeys(sources.names);
    moveKeys(sources.timeBases);
    moveAll(sources.removed);
    moveAll(history.excludedRuns);
    moveAll(selectedRuns);
    for (SavedSide& side : sides) {
        moveAll(side.runIds);
        side.path = moved(side.path);
    }
    // No other side takes a lost baseline's place unasked.
    const bool hasBaseline = !sides.empty() && !sides.front().runIds.isEmpty();
    std::erase_if(sides, [&](const SavedSide& side) { return side.runIds.isEmpty() || !hasBaseline; });
}

CompareOptions SavedWork::compareOptions(const std::vector<Side>& compared, const Runs& past) const
{
    return {metrics, comparing.renames, comparing.pairing,
            comparing.usesPastNoise && !past.empty() ? historyBehind(compared, past, history) : nullptr};
}

Loaded withTimeBases(Loaded loaded, const QHash<QString, TimeBasis>& bases)
{
    if (bases.isEmpty())
        return loaded;
    std::map<std::pair<std::optional<double>, bool>, Runs> byBasis;
    for (const RunPtr& run : loaded.runs) {
        if (const auto basis = bases.constFind(runId(*run)); basis != bases.cend())
            byBasis[{basis->secondsPerUnit, basis->isTotal}].push_back(run);
    }
    QHash<QString, RunPtr> fresh;
    for (const auto& [basis, runs] : byBasis) {
        Loaded again = readAgain(runs, {basis.first, basis.second});
        for (const RunPtr& run : std::exchange(again.runs, {}))
            fresh.insert(runId(*run), run);
        loaded.append(std::move(again));
    }
    for (RunPtr& run : loaded.runs)
        run = fresh.value(runId(*run), bases.contains(runId(*run)) ? nullptr : run);
    std::erase(loaded.runs, nullptr);
    return loaded;
}

Loaded loadSources(const Sources& sources)
{
    Loaded all;
    for (const OpenedPaths& each : sources.opened)
        all.append(withTimeBases(load(each.paths, each.options), sources.timeBases));
    const QHash<QString, QString> labels = labelsOf(sources.paths());
    QHash<QString, size_t> places; // a later reading of a run replaces an earlier one, as in the window
    for (const RunPtr& found : std::exchange(all.runs, {})) {
        const QString id = runId(*found);
        const RunPtr run = sources.isRemoved(*found) ? nullptr : sources.named(found, labels);
        if (run && !places.contains(id)) {
            places.insert(id, all.runs.size());
            all.runs.push_back(run);
        } else if (run) {
            all.runs[places[id]] = run;
        }
    }
    return all;
}

} // namespace benchlens
