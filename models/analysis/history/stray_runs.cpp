#include "analysis/history/stray_runs.h"

#include "analysis/history/setting_differences.h"
#include "base/text.h"

#include <map>
#include <ranges>
#include <set>

namespace benchlens {
namespace {

using RunsByLabel = std::map<QStringList, std::vector<const Run*>>;

bool namesNoVariant(const QString& label)
{
    return label == withoutFolder || label == withoutName;
}

bool isStray(const LabelledRun& each)
{
    return each.label.size() == 1 && namesNoVariant(each.label.front());
}

/// Those that are no strays, at their newest commits and the newest first.
RunsByLabel recentRunsOfVariants(std::span<const LabelledRun> runs)
{
    constexpr size_t commitCount = 10;
    RunsByLabel variants;
    std::set<int> commits;
    for (const LabelledRun& each : runs | std::views::reverse) {
        if (isStray(each))
            continue;
        commits.insert(each.commit);
        if (commits.size() > commitCount)
            break;
        variants[each.label].push_back(each.run);
    }
    return variants;
}

/// The settings that differ between variants and never within one, which a job's number would.
QSet<Name> keysOfVariants(const RunsByLabel& variants)
{
    QSet<Name> keys;
    for (const auto& [label, runs] : variants) {
        for (const Setting& setting : runs.front()->configuration.settings())
            keys.insert(setting.key);
    }
    keys.remove(Name(variantKey)); // which no stray has
    keys.removeIf([&](Name key) {
        QSet<QString> values;
        for (const auto& [label, runs] : variants) {
            const QString value = settingText(*runs.front(), key);
            if (std::ranges::any_of(runs, [&](const Run* run) { return settingText(*run, key) != value; }))
                return true;
            values.insert(value);
        }
        return values.size() < 2 || !mayTellVariants(key.text());
    });
    return keys;
}

/// Empty unless one variant is the closest, and differs from the run in numbers at most.
QStringList closestLabel(const Run& run, const RunsByLabel& variants, const QSet<Name>& keys)
{
    std::multimap<SettingDifferences, QStringList> labels;
    for (const auto& [label, runs] : variants)
        labels.emplace(differencesIn(keys, run, *runs.front()), label);
    const auto& [differences, label] = *labels.begin();
    return differences.inWords == 0 && labels.count(differences) == 1 ? label : QStringList();
}

} // namespace

void labelStraysBySettings(std::span<LabelledRun> runs)
{
    if (std::ranges::none_of(runs, isStray))
        return;
    const RunsByLabel variants = recentRunsOfVariants(runs);
    const QSet<Name> keys = keysOfVariants(variants);
    if (keys.isEmpty())
        return;
    std::set<std::tuple<QStringList, int, QString>> measured;
    std::map<QStringList, std::vector<LabelledRun*>> straysByLabel;
    for (LabelledRun& each : runs) {
        if (!isStray(each))
            measured.emplace(each.label, each.commit, each.run->suite.text());
        else if (const QStringList label = closestLabel(*each.run, variants, keys); !label.isEmpty())
            straysByLabel[label].push_back(&each);
    }
    for (const auto& [label, strays] : straysByLabel) {
        const auto isBesideVariant = [&](const LabelledRun* each) {
            return measured.contains({label, each->commit, each->run->suite.text()});
        };
        if (2 * std::ranges::count_if(strays, isBesideVariant) >= std::ssize(strays))
            continue;
        for (LabelledRun* each : strays)
            each->label = label;
    }
}

QString strayWarning(std::span<const Track> tracks)
{
    std::map<QString, int> firstStrays;                     // by suite
    std::map<std::pair<QString, QString>, int> lastCommits; // by suite and variant, on any machine
    for (const Track& track : tracks) {
        if (track.commits.empty())
            continue;
        if (namesNoVariant(track.variant.section(", ", 0, 0))) {
            int& first = firstStrays.try_emplace(track.suite.text(), track.commits.front()).first->second;
            first = std::min(first, track.commits.front());
        } else {
            int& last = lastCommits[{track.suite.text(), track.variant}];
            last = std::max(last, track.commits.back());
        }
    }
    QStringList ended;
    for (const auto& [place, last] : lastCommits) {
        if (const auto first = firstStrays.find(place.first); first != firstStrays.end() && last < first->second)
            ended.append(place.second);
    }
    ended.removeDuplicates();
    if (ended.isEmpty())
        return {};
    return Tr::tr("The newer runs have no variant's folder or name, so they are not compared with the older runs of "
                  "%1. If they continue one, put them in its folder, or give --variant when you add them to a library.")
        .arg(listed(ended));
}

} // namespace benchlens
