#include "analysis/history/variants.h"

#include "analysis/history/stray_runs.h"
#include "analysis/machines/impact.h"
#include "analysis/machines/machine_class.h"

#include <QRegularExpression>
#include <QSet>

#include <map>
#include <set>

namespace benchlens {
namespace {

/// Runs that would pool into one point.
using Rivals = std::vector<const LabelledRun*>;

/// A run's folders, without those that only count or date things. A small number may also be a version.
QStringList tellingFolders(const Run& run, bool keepsNumbers = false)
{
    static const QRegularExpression number(R"(^\d{1,3}$)");
    static const QRegularExpression counting(
        R"(^(\d+|.*\d{4}-?\d\d-?\d\d.*|(?=.*\d)[0-9a-f]{7,}|\.+)$)"
        R"(|(^|[\W_])(r|rep|repeat|repetition|run|round|trial|try|attempt|sample|seed|shard|part|iter|iteration|job|build|host|runner|worker|node)[\W_]?\d+)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList folders = run.origin.firstFile().split(u'/', Qt::SkipEmptyParts);
    folders = folders.mid(0, folders.size() - 1);
    folders.removeIf([&](const QString& folder) {
        return folder == run.commit.id || (folder.contains(counting) && !(keepsNumbers && folder.contains(number)));
    });
    folders.removeDuplicates();
    return folders;
}

/// Shards of a suite have different benchmarks, and never pool.
std::vector<Rivals> rivalsAmong(std::span<const LabelledRun> runs)
{
    std::vector<Rivals> all;
    for (auto start = runs.begin(); start != runs.end();) {
        const auto end =
            std::find_if(start, runs.end(), [&](const LabelledRun& each) { return each.commit != start->commit; });
        std::vector<Rivals> atCommit;
        for (const LabelledRun& each : std::span(start, end)) {
            const std::span<const Benchmark> own = each.run->measurements.benchmarks();
            const auto overlaps = [&](const Rivals& rivals) {
                const Run& first = *rivals.front()->run;
                return first.suite == each.run->suite && rivals.front()->label == each.label && !own.empty() &&
                       (first.measurements.find(own.front().name) || first.measurements.find(own.back().name));
            };
            const auto found = std::ranges::find_if(atCommit, overlaps);
            (found == atCommit.end() ? atCommit.emplace_back() : *found).push_back(&each);
        }
        std::ranges::copy_if(atCommit, std::back_inserter(all), [](const Rivals& rivals) { return rivals.size() > 1; });
        start = end;
    }
    return all;
}

/// For each value of a folder or setting: where it occurs, and where it does so beside another.
class Occurrences
{
public:
    void add(const QString& value, int commit) { m_values[value].commits.insert(commit); }
    void addBesideAnother(const QString& value, int commit) { m_values[value].besideAnother.insert(commit); }

    /// The values that keep occurring beside others. None unless one does so at most of its commits, so that a few
    /// commits measured both before and after an upgrade make no variants.
    QSet<QString> sideBySide(size_t commitCount) const
    {
        const size_t fewest = std::min<size_t>(3, commitCount);
        QSet<QString> values;
        bool isUsual = false;
        for (const auto& [value, where] : m_values) {
            if (where.besideAnother.size() < fewest)
                continue;
            values.insert(value);
            isUsual |= 2 * where.besideAnother.size() >= where.commits.size();
        }
        return isUsual ? values : QSet<QString>();
    }

    size_t valueCount() const { return m_values.size(); }

private:
    struct Where {
        std::set<int> commits;
        std::set<int> besideAnother;
    };
    std::map<QString, Where> m_values;
};

/// Runners in a pool differ in some settings and folders, and the machine class already keeps those apart.
bool followsMachineClass(std::span<const Rivals> groups, const auto& valueOf)
{
    std::map<std::array<QString, MachineClass::PartCount>, QStringList> values;
    for (const Rivals& rivals : groups) {
        const auto isLikeFirst = [&](const LabelledRun* each) { return valueOf(*each) == valueOf(*rivals.front()); };
        for (const LabelledRun* each : std::ranges::all_of(rivals, isLikeFirst) ? Rivals() : rivals) {
            const QStringList own = valueOf(*each);
            if (values.try_emplace(machineClassOf(*each->run).parts, own).first->second != own)
                return false;
        }
    }
    return true;
}

bool labelByFolders(std::vector<LabelledRun>& runs, size_t commitCount)
{
    const std::vector<Rivals> groups = rivalsAmong(runs);
    if (groups.empty())
        return false;
    std::vector<QStringList> folders;
    Occurrences occurrences;
    for (const LabelledRun& each : runs) {
        for (const QString& folder : folders.emplace_back(tellingFolders(*each.run)))
            occurrences.add(folder, each.commit);
    }
    const auto foldersOf = [&](const LabelledRun& each) { return folders[&each - runs.data()]; };
    for (const Rivals& rivals : groups) {
        QHash<QString, size_t> counts;
        for (const LabelledRun* each : rivals) {
            for (const QString& folder : foldersOf(*each))
                ++counts[folder];
        }
        for (const auto& [folder, count] : std::as_const(counts).asKeyValueRange()) {
            if (count < rivals.size())
                occurrences.addBesideAnother(folder, rivals.front()->commit);
        }
    }
    const QSet<QString> telling = occurrences.sideBySide(commitCount);
    const auto labelOf = [&](const LabelledRun& each) {
        QStringList label = foldersOf(each);
        label.removeIf([&](const QString& folder) { return !telling.contains(folder); });
        return label;
    };
    if (telling.isEmpty() || followsMachineClass(groups, labelOf))
        return false;
    for (LabelledRun& each : runs)
        each.label.prepend(labelOf(each).isEmpty() ? withoutFolder : labelOf(each).join(u'/'));
    return true;
}

/// A variant that has a name needs no evidence.
bool labelByNames(std::vector<LabelledRun>& runs)
{
    const auto isLikeFirst = [&](const LabelledRun& each) {
        return each.run->variant() == runs.front().run->variant();
    };
    if (std::ranges::all_of(runs, isLikeFirst))
        return false;
    for (LabelledRun& each : runs)
        each.label = {each.run->variant().isEmpty() ? withoutName : each.run->variant()};
    return true;
}

/// A folder and a name are two ways to say the same: `--variant gcc` continues the folder `gcc`.
void dropRedundantLabels(std::vector<LabelledRun>& runs)
{
    for (LabelledRun& each : runs) {
        each.label.removeDuplicates();
        for (const char* lack : {withoutName, withoutFolder}) {
            if (each.label.size() > 1)
                each.label.removeOne(lack);
        }
    }
}

QString settingLabel(const Run& run, Name key)
{
    const Setting* setting = run.configuration.find(key);
    const QString name = key.text().startsWith("context.") ? key.text().section(u'.', 1) : key.text();
    return setting ? name + u'=' + setting->display(Secrets::Masked) : "no " + name;
}

/// By key, those that differ within some group.
std::map<QString, std::vector<const Rivals*>> differingKeys(std::span<const Rivals> groups)
{
    std::map<QString, std::vector<const Rivals*>> keys;
    for (const Rivals& rivals : groups) {
        QSet<Name> differing;
        const auto compare = [&](const Configuration& one, const Configuration& other) {
            for (const Setting& setting : one.settings()) {
                if (const Setting* same = other.find(setting.key); !same || same->value != setting.value)
                    differing.insert(setting.key);
            }
        };
        for (const LabelledRun* each : std::span(rivals).subspan(1)) {
            compare(each->run->configuration, rivals.front()->run->configuration);
            compare(rivals.front()->run->configuration, each->run->configuration);
        }
        for (const Name key : std::as_const(differing))
            keys[key.text()].push_back(&rivals);
    }
    return keys;
}

/// The key that best tells apart the runs that would still pool; empty if none does.
Name bestKey(std::span<const LabelledRun> runs, size_t commitCount)
{
    const std::vector<Rivals> groups = rivalsAmong(runs);
    Name best;
    std::pair<size_t, bool> bestRank;
    for (const auto& [text, differing] : differingKeys(groups)) {
        const std::pair rank(differing.size(), mayAffectTimings(text));
        // A single commit cannot show that an unknown key is more than a job's number.
        if (rank <= bestRank || !mayTellVariants(text) || (commitCount < 2 && !rank.second))
            continue;
        const Name key(text);
        Occurrences occurrences;
        for (const LabelledRun& each : runs)
            occurrences.add(settingLabel(*each.run, key), each.commit);
        for (const Rivals* rivals : differing) {
            for (const LabelledRun* each : *rivals)
                occurrences.addBesideAnother(settingLabel(*each->run, key), each->commit);
        }
        const auto valueOf = [&](const LabelledRun& each) { return QStringList{settingLabel(*each.run, key)}; };
        if (occurrences.valueCount() <= std::max<size_t>(8, commitCount / 3) &&
            !occurrences.sideBySide(commitCount).isEmpty() && !followsMachineClass(groups, valueOf)) {
            best = key;
            bestRank = rank;
        }
    }
    return best;
}

/// A name that begins as another ends, and differs from it only in numbers and signs, is that variant upgraded.
Variants joinUpgrades(std::span<const LabelledRun> runs, const QStringList& basis)
{
    static const QRegularExpression version("[^[:alpha:]]");
    QHash<QString, int> lastCommits;
    for (const LabelledRun& each : runs)
        lastCommits.insert(each.label.join(", "), each.commit);

    Variants variants{.basis = basis};
    QHash<QString, int> places;
    for (const LabelledRun& each : runs) {
        const QString name = each.label.join(", ");
        if (!places.contains(name)) {
            const auto endOf = [&](const Variant& earlier) {
                const int last = lastCommits[earlier.name];
                const bool precedes = last <= each.commit && last < lastCommits[name];
                return precedes && QString(earlier.name).remove(version) == QString(name).remove(version) ? last : -1;
            };
            auto own = std::ranges::max_element(variants.all, {}, endOf);
            if (own == variants.all.end() || endOf(*own) < 0)
                own = variants.all.insert(variants.all.end(), {name});
            own->name = name;
            places.insert(name, static_cast<int>(own - variants.all.begin()));
        }
        variants.ofRun.insert(each.run, places[name]);
    }
    return variants.all.size() > 1 ? variants : Variants();
}

std::vector<LabelledRun> unlabelled(std::span<const Runs> commits)
{
    std::vector<LabelledRun> runs;
    for (int commit = 0; commit < std::ssize(commits); ++commit) {
        for (const RunPtr& run : commits[commit])
            runs.push_back({run.get(), commit});
    }
    return runs;
}

Variants splitByFolder(std::span<const Runs> commits, bool keepsNumbers)
{
    std::vector<LabelledRun> runs = unlabelled(commits);
    QHash<QString, size_t> counts;
    for (LabelledRun& each : runs) {
        each.label = tellingFolders(*each.run, keepsNumbers);
        if (each.run->commit.id.isEmpty())
            each.label.removeAll(each.run->origin.topName); // which stands for its commit
        for (const QString& folder : std::as_const(each.label))
            ++counts[folder];
    }
    for (LabelledRun& each : runs) {
        each.label.removeIf([&](const QString& folder) { return counts[folder] == runs.size(); });
        each.label = {each.label.isEmpty() ? withoutFolder : each.label.join(u'/')};
    }
    return joinUpgrades(runs, {"folder"});
}

} // namespace

bool mayTellVariants(const QString& key)
{
    static const QRegularExpression ofMachine(R"(^(cpu|cache|cache_sharing|gpu|device)\.|^platform\.architecture$)");
    static const QRegularExpression ofJob(
        "host|runner|node|job|run_?(id|number)|seed|shard|repe|attempt|branch|date|time|user|path|dir|status",
        QRegularExpression::CaseInsensitiveOption);
    return mayAffectTimings(key) ? !key.contains(ofMachine) : key.startsWith("context.") && !key.contains(ofJob);
}

QStringList Variants::names() const
{
    QStringList texts;
    for (const Variant& variant : all)
        texts.append(variant.name);
    return texts;
}

Variants findVariants(std::span<const Runs> commits)
{
    constexpr int mostKeys = 3;
    std::vector<LabelledRun> runs = unlabelled(commits);
    QStringList basis;
    if (labelByNames(runs))
        basis.append(variantKey);
    if (labelByFolders(runs, commits.size()))
        basis.append("folder");
    dropRedundantLabels(runs);
    labelStraysBySettings(runs);
    for (int round = 0; round < mostKeys; ++round) {
        const Name key = bestKey(runs, commits.size());
        if (key.isEmpty())
            break;
        basis.append(key.text());
        for (LabelledRun& each : runs)
            each.label.append(settingLabel(*each.run, key));
    }
    return basis.isEmpty() ? Variants() : joinUpgrades(runs, basis);
}

Variants variantsByFolder(std::span<const Runs> commits)
{
    const Variants byWords = splitByFolder(commits, false);
    return byWords.all.empty() ? splitByFolder(commits, true) : byWords;
}

} // namespace benchlens
