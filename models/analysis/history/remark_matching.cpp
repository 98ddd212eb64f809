#include "analysis/history/remark_matching.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

/// A label gains details when a similar machine arrives, and loses them when that one goes.
bool mayNameOneMachine(const QString& label, const QString& other)
{
    const auto partsOf = [](const QString& text) {
        const QStringList parts = text.split(", ");
        return QSet(parts.begin(), parts.end());
    };
    return partsOf(label).contains(partsOf(other)) || partsOf(other).contains(partsOf(label));
}

bool holdsAllOf(const QMap<QString, QString>& setup, const QMap<QString, QString>& part)
{
    return std::ranges::all_of(part.keys(), [&](const QString& fact) { return setup.value(fact) == part[fact]; });
}

/// A machine class gains facts when a run records more of it. A set-up that another track has now is that track's.
bool wasSetupOf(const QMap<QString, QString>& stored, const Track& track, const History& history)
{
    if (stored.contains(SeriesKey::labelKey)) {
        const QString label = stored[SeriesKey::labelKey];
        return label == track.machine || (mayNameOneMachine(label, track.machine) &&
                                          std::ranges::count(history.tracks, label, &Track::machine) == 0);
    }
    return !stored.isEmpty() && !track.setup.isEmpty() &&
           (holdsAllOf(track.setup, stored) || holdsAllOf(stored, track.setup)) &&
           std::ranges::count(history.tracks, stored, &Track::setup) == 0;
}

std::vector<Finding*> findingsOfRemark(const std::vector<Finding*>& ofSeries, const FindingKey& key,
                                       const History& history)
{
    std::vector<Finding*> found;
    std::ranges::copy_if(ofSeries, std::back_inserter(found), [&](const Finding* finding) {
        return finding->kind == Finding::Kind::Steady  ? key.place == "steady"
               : finding->kind == Finding::Kind::Drift ? key.place == "drift"
                                                       : key.place == history.timeline.commits[finding->commit].id;
    });
    const std::optional<int> commit = found.empty() ? history.timeline.find(key.place) : std::nullopt;
    return commit ? findingsAt(ofSeries, *commit) : found;
}

} // namespace

std::vector<Finding*> findingsAt(const std::vector<Finding*>& findings, int commit)
{
    const auto where = [&](const auto& fits) {
        std::vector<Finding*> found;
        std::ranges::copy_if(findings, std::back_inserter(found), fits);
        return found;
    };
    const std::vector<Finding*> suspected = where([&](const Finding* each) {
        return each->commit == commit || (each->step && each->lastGood() < commit && commit <= each->firstBad());
    });
    // A backfilled commit takes the step from the point after it.
    return !suspected.empty() ? suspected : where([&](const Finding* each) {
        const HistoryPoints& points = each->series->points;
        return each->step && each->step->lastSuspect + 1 < std::ssize(points) &&
               points[each->step->lastSuspect + 1].commit == commit;
    });
}

std::vector<FindingKey> attachRemarks(std::span<Finding> findings, const History& history, const StepRemarks& remarks)
{
    QHash<Name, std::map<const Series*, std::vector<Finding*>>> byBenchmark;
    for (Finding& finding : remarks.isEmpty() ? std::span<Finding>() : findings)
        byBenchmark[finding.series->benchmark][finding.series].push_back(&finding);
    NameLookup names({}, history.joins);
    std::vector<FindingKey> unmatched;
    for (const auto& [key, remark] : remarks.asKeyValueRange()) {
        bool isUsed = false;
        for (const auto& [series, own] : byBenchmark.value(names.successorOf(Name(key.series.benchmark)))) {
            const Track& track = history.trackOf(*series);
            if (series->metric.text() != key.series.metric ||
                track.suite != names.successorOf(Name(key.series.suite)) ||
                (key.series.setup != track.setup && !wasSetupOf(key.series.setup, track, history)))
                continue;
            for (Finding* finding : findingsOfRemark(own, key, history)) {
                Finding plain = *finding;
                plain.remarkKey.reset();
                if (finding->remarkKey && plain.key().text() != key.text())
                    continue; // of two remarks, the one under its own key goes first
                if (finding->remarkKey && !finding->remark.isEmpty())
                    unmatched.push_back(*finding->remarkKey);
                finding->remarkKey = key;
                finding->remark = remark;
                isUsed = true;
            }
        }
        if (!isUsed && !remark.isEmpty())
            unmatched.push_back(key);
    }
    return unmatched;
}

} // namespace benchlens
