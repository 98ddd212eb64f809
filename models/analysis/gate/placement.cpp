#include "analysis/gate/placement.h"

#include "analysis/events/review.h"
#include "analysis/history/setting_differences.h"
#include "analysis/history/variants.h"
#include "base/text.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

/// Keeps the items with the lowest cost.
template <class Item>
void keepBest(std::vector<Item>& items, const auto& costOf)
{
    const auto lowest = costOf(std::ranges::min(items, {}, costOf));
    std::erase_if(items, [&](const Item& item) { return costOf(item) != lowest; });
}

struct KnownVariant {
    const Track* track;
    RunPtr newest;
};

/// 0 unless all the variant's folders are on the run's path.
qsizetype foldersInCommon(const Run& run, const Track& track)
{
    const QStringList own = run.origin.firstFile().split(u'/');
    const QStringList folders = track.variant.section(", ", 0, 0).split(u'/');
    return std::ranges::all_of(folders, [&](const QString& each) { return own.contains(each); }) ? folders.size() : 0;
}

QSet<Name> keysTellingApart(const std::vector<KnownVariant>& variants)
{
    QSet<Name> keys;
    for (const auto& [track, run] : variants) {
        for (const Setting& setting : run->configuration.settings()) {
            const auto differs = [&](const KnownVariant& other) {
                return settingText(*other.newest, setting.key) != u'=' + setting.value;
            };
            if (std::ranges::any_of(variants, differs) &&
                (mayTellVariants(setting.key.text()) || track->setup.contains("setting." + setting.key.text())))
                keys.insert(setting.key);
        }
    }
    return keys;
}

} // namespace

RunPlacer::RunPlacer(const History& history, int lastCommit, const QString& variant)
    : m_history(history)
    , m_lastCommit(lastCommit)
{
    const std::vector<bool> chosen = chosenTracks(history, {.variant = variant});
    for (int track = 0; track < std::ssize(history.tracks); ++track) {
        if (chosen[track] && history.tracks[track].newestCommitUpTo(lastCommit) >= 0)
            m_tracks.push_back(track);
    }
    std::ranges::stable_sort(m_tracks, std::greater(),
                             [&](int track) { return history.tracks[track].newestCommitUpTo(lastCommit); });
}

Runs RunPlacer::newestRunsOf(int track) const
{
    const Track& own = m_history.tracks[track];
    return own.runsAt(own.newestCommitUpTo(m_lastCommit));
}

Name RunPlacer::suiteOf(const Run& run) const
{
    const Name own = NameLookup({}, m_history.joins).successorOf(run.suite);
    if (std::ranges::any_of(m_tracks, [&](int track) { return m_history.tracks[track].suite == own; }))
        return own;
    // A change may be built under another name.
    const std::span<const Benchmark> benchmarks = run.measurements.benchmarks();
    for (const int track : m_tracks) {
        const Measurements& known = newestRunsOf(track).front()->measurements;
        const auto isKnown = [&](const Benchmark& each) { return known.find(each.name) != nullptr; };
        if (2 * std::ranges::count_if(benchmarks, isKnown) > std::ssize(benchmarks))
            return m_history.tracks[track].suite;
    }
    return own;
}

QStringList RunPlacer::variantsOf(const Run& run, Name suite) const
{
    std::map<QString, KnownVariant> byName;
    for (const bool isOfSuite : {true, false}) {
        for (const int track : m_tracks) {
            if (const Track& each = m_history.tracks[track]; (each.suite == suite) == isOfSuite)
                byName.try_emplace(each.variant, KnownVariant{&each, newestRunsOf(track).front()});
        }
    }
    std::vector<KnownVariant> known;
    std::ranges::transform(byName, std::back_inserter(known), [](const auto& each) { return each.second; });
    if (known.size() > 1) {
        keepBest(known, [&](const KnownVariant& each) { return -foldersInCommon(run, *each.track); });
        const QSet<Name> keys = keysTellingApart(known);
        // That a run has no name says less than its other settings do.
        const QSet<Name> first = run.variant().isEmpty() ? keys - QSet{Name(variantKey)} : keys;
        keepBest(known, [&](const KnownVariant& each) {
            return std::pair(differencesIn(first, run, *each.newest), differencesIn(keys, run, *each.newest));
        });
    }
    QStringList names;
    for (const KnownVariant& each : known)
        names.append(each.track->variant);
    return names;
}

int RunPlacer::trackOf(Name suite, const QString& variant, const MachineClass& machine) const
{
    std::vector<int> fitting;
    for (const int track : m_tracks) {
        const Track& each = m_history.tracks[track];
        if (each.suite != suite || each.variant != variant)
            continue;
        if (each.machineClass == machine || each.setup.contains("machines"))
            return track;
        if (!machine.isUnknown() && !each.machineClass.isUnknown() && machine.mayBeSameAs(each.machineClass))
            fitting.push_back(track);
    }
    return fitting.size() == 1 ? fitting.front() : -1;
}

PlacedRun RunPlacer::place(const RunPtr& run) const
{
    PlacedRun placed{run, suiteOf(*run)};
    const QStringList variants = variantsOf(*run, placed.suite);
    if (variants.size() > 1) {
        placed.obstacle = Tr::tr("it could be of %1, so name its variant").arg(listed(variants));
        return placed;
    }
    placed.variant = variants.value(0);
    placed.track = trackOf(placed.suite, placed.variant, machineClassOf(*run));
    if (placed.track < 0)
        placed.obstacle = Tr::tr("no history on its machine class (%1)").arg(groupByMachine({run}).labels.front());
    return placed;
}

} // namespace benchlens
