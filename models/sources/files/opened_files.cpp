#include "sources/files/opened_files.h"

#include "base/paths.h"

#include <map>
#include <ranges>

namespace benchlens {
namespace {

/// By path, the shortest end of it that tells it from the others.
QHash<QString, QString> labelsOf(const QStringList& paths)
{
    QHash<QString, QString> labels;
    for (const Root& root : rootsOf(paths))
        labels.insert(root.path, root.label);
    return labels;
}

/// A run's name begins with the label that its path had among those opened with it. This lengthens that label to the
/// one among all open paths: "results/a.json" becomes "old/results/a.json".
RunPtr withDistinctName(const RunPtr& run, const QHash<QString, QString>& labels)
{
    const QString label = labels.value(run->origin.root);
    const auto beginsWith = [&](const QString& end) {
        return isAtOrBelow(run->name, end) || run->name.startsWith(end + " #");
    };
    if (!label.contains(u'/') || beginsWith(label))
        return run;
    for (qsizetype slash = label.indexOf(u'/'); slash >= 0; slash = label.indexOf(u'/', slash + 1)) {
        if (beginsWith(label.sliced(slash + 1))) {
            auto longer = std::make_shared<Run>(*run);
            longer->name.prepend(label.first(slash + 1));
            return longer;
        }
    }
    return run;
}

} // namespace

QStringList Sources::paths() const
{
    QStringList all;
    for (const OpenedPaths& each : opened)
        all += each.paths;
    all.removeDuplicates();
    return all;
}

OpenedPaths Sources::holderOf(const QString& file) const
{
    const auto found = std::ranges::find_if(opened | std::views::reverse, [&](const OpenedPaths& each) {
        return isAtOrBelowAny(file, {each.paths.begin(), each.paths.end()});
    });
    return found == opened.rend() ? OpenedPaths{{file}} : *found;
}

void Sources::addNamed(const Runs& runs, LoadedRuns& target) const
{
    const QHash<QString, QString> labels = runs.empty() ? QHash<QString, QString>() : labelsOf(paths());
    for (RunPtr run : runs) {
        if (const QString name = names.isEmpty() ? QString() : names.value(originKey(*run));
            !name.isEmpty() && name != run->name) {
            auto renamed = std::make_shared<Run>(*run);
            renamed->name = name;
            run = renamed;
        }
        target.replace(withDistinctName(run, labels));
    }
}

Runs Sources::withoutRemoved(const Runs& runs) const
{
    return runsWhere(runs, [this](const Run& run) { return removed.isEmpty() || !removed.contains(originKey(run)); });
}

Loaded withTimeBases(Loaded loaded, const QHash<QString, TimeBasis>& bases)
{
    if (bases.isEmpty())
        return loaded;
    std::map<std::pair<std::optional<double>, bool>, Runs> byBasis;
    for (const RunPtr& run : loaded.runs) {
        if (const auto basis = bases.constFind(originKey(*run)); basis != bases.cend() && !run->isOnlyListed())
            byBasis[{basis->secondsPerUnit, basis->isTotal}].push_back(run);
    }
    QHash<QString, RunPtr> fresh;
    for (const auto& [basis, runs] : byBasis) {
        Loaded again = readAgain(runs, {basis.first, basis.second});
        for (const RunPtr& run : std::exchange(again.runs, {}))
            fresh.insert(originKey(*run), run);
        loaded.append(std::move(again));
    }
    for (RunPtr& run : loaded.runs)
        run = fresh.value(originKey(*run), bases.contains(originKey(*run)) && !run->isOnlyListed() ? nullptr : run);
    std::erase(loaded.runs, nullptr);
    return loaded;
}

Loaded loadSources(const Sources& sources)
{
    Loaded all;
    for (const OpenedPaths& each : sources.opened)
        all.append(withTimeBases(load(each.paths, each.options), sources.timeBases));
    LoadedRuns read;
    sources.addNamed(all.runs, read);
    all.runs = sources.withoutRemoved(read.all());
    return all;
}

} // namespace benchlens
