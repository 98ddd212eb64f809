#include "analysis/history/tracks.h"

#include "analysis/machines/configuration_diff.h"
#include "analysis/machines/impact.h"
#include "base/text.h"

#include <algorithm>
#include <map>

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
Track newTrack(const Run& run, const MachineGroups& machines, int machine, Name splitKey)
{
    Track track{.suite = run.suite, .setup = {{"machines", "joined"}}, .machine = "all machines"};
    if (machine >= 0)
        track = {run.suite, machines.classes[machine], machines.classes[machine].facts(), machines.labels[machine]};
    if (const Setting* split = run.configuration.find(splitKey); !splitKey.isEmpty()) {
        const QString value = split ? split->display(Secrets::Masked) : "(not recorded)";
        track.setup.insert("setting." + splitKey.text(), split ? masked(splitKey.text(), split->value) : value);
        track.machine = splitKey.text() + " = " + value + ", " + track.machine;
    }
    return track;
}

void findRecentCommits(std::vector<Track>& tracks, size_t count)
{
    QHash<Name, std::vector<int>> bySuite;
    for (const Track& track : tracks)
        std::ranges::copy(std::span(track.commits).last(std::min(count, track.commits.size())),
                          std::back_inserter(bySuite[track.suite]));
    for (std::vector<int>& commits : bySuite) {
        std::ranges::sort(commits, std::greater());
        commits.resize(std::min<size_t>(count, std::ranges::unique(commits).begin() - commits.begin()));
    }
    for (Track& track : tracks)
        track.suiteCommits = bySuite[track.suite];
}

} // namespace

Tracks tracksOf(const Timeline& timeline, const HistoryOptions& options)
{
    const Runs runs = runsOf(timeline.commits);
    const MachineGroups machines = groupByMachine(runs);
    const bool joinsMachines = options.splitBy == "none";
    const Name splitKey(joinsMachines ? QString() : options.splitBy);

    Tracks tracks;
    std::map<std::tuple<QString, int, std::optional<QString>>, int> places;
    size_t runNumber = 0;
    for (int commit = 0; commit < std::ssize(timeline.commits); ++commit) {
        for (const RunPtr& run : timeline.commits[commit].runs) {
            const int machine = joinsMachines ? -1 : machines.classOfRun[runNumber++];
            const Setting* split = run->configuration.find(splitKey);
            const auto [place, isNew] = places.try_emplace(
                {run->suite.text(), machine, split ? std::optional(split->value) : std::nullopt}, tracks.all.size());
            if (isNew)
                tracks.all.push_back(newTrack(*run, machines, machine, splitKey));
            tracks.trackOfRun.insert(run.get(), place->second);
            if (run->isPresubmit || !timeline.commits[commit].isPlaced)
                continue;
            Track& track = tracks.all[place->second];
            if (track.commits.empty() || track.commits.back() != commit) {
                track.commits.push_back(commit);
                track.runs.emplace_back();
            }
            track.runs.back().push_back(run);
        }
    }
    SetupFingerprints fingerprints;
    for (Track& track : tracks.all)
        findSetupChanges(track, fingerprints);
    findRecentCommits(tracks.all, options.recentCommits);
    return tracks;
}

} // namespace benchlens
