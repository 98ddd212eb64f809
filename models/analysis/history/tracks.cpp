#include "analysis/history/tracks.h"

#include "analysis/machines/configuration_diff.h"
#include "analysis/machines/impact.h"
#include "analysis/pooling.h"
#include "base/text.h"

#include <algorithm>
#include <map>
#include <set>

namespace benchlens {
namespace {

/// Spares a full comparison of configurations at the many commits where nothing of weight changed.
class SetupFingerprints
{
public:
    QSet<size_t> of(const Runs& runs)
    {
        QSet<size_t> prints;
        for (const RunPtr& run : runs) {
            size_t print = 0;
            for (const Setting& setting : run->configuration.settings()) {
                if (!m_matters.contains(setting.key))
                    m_matters.insert(setting.key, mayAffectTimings(setting.key.text()));
                print = m_matters[setting.key] ? qHashMulti(print, setting.key, setting.value) : print;
            }
            prints.insert(print);
        }
        return prints;
    }

private:
    QHash<Name, bool> m_matters;
};

void findSetupChanges(Track& track, SetupFingerprints& fingerprints)
{
    QSet<size_t> before;
    for (size_t i = 0; i < track.runs.size(); ++i) {
        const QSet<size_t> now = fingerprints.of(track.runs[i]);
        if (i > 0 && now != before) {
            const std::array sides = {Side{{}, track.runs[i - 1]}, Side{{}, track.runs[i]}};
            if (const QString text = weightyDifferences(diffConfigurations(sides)); !text.isEmpty())
                track.setupChanges.push_back({track.commits[i], text});
        }
        before = now;
    }
}

/// `machine` is -1 where the machines are joined.
Track newTrack(const Run& run, Name suite, const MachineGroups& machines, int machine, const Variant& variant,
               std::span<const Name> splitKeys)
{
    Track track{.suite = suite, .setup = {{"machines", "joined"}}, .machine = "all machines"};
    if (machine >= 0)
        track = {suite, machines.classes[machine], machines.classes[machine].facts(), machines.labels[machine]};
    QStringList settings;
    for (const Name key : splitKeys) {
        const Setting* split = run.configuration.find(key);
        const QString value = split ? split->display(Secrets::Masked) : "(not recorded)";
        track.setup.insert("setting." + key.text(), split ? masked(key.text(), split->value) : value);
        settings.append(key.text() + " = " + value);
    }
    track.machine = (settings + QStringList{track.machine}).join(", ");
    if (!variant.key.isEmpty()) {
        track.setup.insert("variant", variant.key);
        settings.prepend(variant.name);
    }
    track.variant = settings.join(", ");
    return track;
}

Variants variantsOf(const Timeline& timeline, const QStringList& splitBy)
{
    std::vector<Runs> commits;
    commits.reserve(timeline.commits.size());
    for (const TimelineCommit& commit : timeline.commits)
        commits.push_back(commit.runs);
    return splitBy.isEmpty()            ? findVariants(commits)
           : splitBy.contains("folder") ? variantsByFolder(commits)
                                        : Variants();
}

void findRecentCommits(std::vector<Track>& tracks, size_t count)
{
    std::set<int, std::greater<>> commits;
    QHash<Name, int> newestBySuite;
    for (const Track& track : tracks) {
        commits.insert(track.commits.begin(), track.commits.end());
        if (!track.commits.empty())
            newestBySuite[track.suite] = std::max(newestBySuite[track.suite], track.commits.back());
    }
    const int firstRecent =
        commits.empty() ? 0 : *std::next(commits.begin(), static_cast<int>(std::min(count, commits.size())) - 1);
    for (Track& track : tracks) {
        track.newestOfSuite = newestBySuite[track.suite];
        track.firstRecent = firstRecent;
    }
}

} // namespace

void dropCopies(Timeline& timeline, const QStringList& splitBy)
{
    const Timeline withCopies = timeline;
    for (TimelineCommit& commit : timeline.commits)
        commit.runs = withoutCopies(commit.runs);
    if (std::ranges::equal(timeline.commits, withCopies.commits, {}, &TimelineCommit::runs, &TimelineCommit::runs))
        return;
    // Two variants may measure exactly the same for a while. A folder of copies is no variant without them.
    const Variants variants = variantsOf(withCopies, splitBy);
    if (variants.all.empty() || variants.all.size() != variantsOf(timeline, splitBy).all.size())
        return;
    for (size_t commit = 0; commit < timeline.commits.size(); ++commit) {
        std::map<int, Runs> byVariant;
        for (const RunPtr& run : withCopies.commits[commit].runs)
            byVariant[variants.ofRun.value(run.get(), -1)].push_back(run);
        timeline.commits[commit].runs.clear();
        for (const auto& [variant, runs] : byVariant)
            std::ranges::copy(withoutCopies(runs), std::back_inserter(timeline.commits[commit].runs));
    }
}

Tracks tracksOf(const Timeline& timeline, const HistoryOptions& options)
{
    const Runs runs = runsOf(timeline.commits);
    const MachineGroups machines = groupByMachine(runs);
    const bool joinsMachines = options.splitBy.contains("none");
    const std::vector<Name> splitKeys = settingKeysAmong(options.splitBy);

    Tracks tracks{.variants = variantsOf(timeline, options.splitBy)};
    std::map<std::tuple<QString, int, int, std::vector<std::optional<QString>>>, int> places;
    NameLookup names({}, options.joins);
    size_t runNumber = 0;
    for (int commit = 0; commit < std::ssize(timeline.commits); ++commit) {
        for (const RunPtr& run : timeline.commits[commit].runs) {
            const int machine = joinsMachines ? -1 : machines.classOfRun[runNumber++];
            const int variant = tracks.variants.ofRun.value(run.get(), -1);
            std::vector<std::optional<QString>> values;
            for (const Name key : splitKeys) {
                const Setting* split = run->configuration.find(key);
                values.push_back(split ? std::optional(split->value) : std::nullopt);
            }
            const Name suite = names.successorOf(run->suite);
            const auto [place, isNew] = places.try_emplace({suite.text(), machine, variant, values}, tracks.all.size());
            if (isNew)
                tracks.all.push_back(newTrack(*run, suite, machines, machine,
                                              variant < 0 ? Variant() : tracks.variants.all[variant], splitKeys));
            tracks.trackOfRun.insert(run.get(), place->second);
            if (run->isPresubmit || !timeline.commits[commit].formsSteps())
                continue;
            Track& track = tracks.all[place->second];
            if (track.commits.empty() || track.commits.back() != commit) {
                track.commits.push_back(commit);
                track.runs.emplace_back();
            }
            track.runs.back().push_back(run);
        }
    }
    QStringList variants;
    for (const Track& track : tracks.all)
        variants.append(track.variant);
    variants = withoutSharedEnds(variants);
    for (Track& track : tracks.all)
        track.shortVariant = variants.takeFirst();
    SetupFingerprints fingerprints;
    for (Track& track : tracks.all)
        findSetupChanges(track, fingerprints);
    findRecentCommits(tracks.all, options.recentCommits);
    return tracks;
}

} // namespace benchlens
