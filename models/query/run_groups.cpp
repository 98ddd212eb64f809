#include "query/run_groups.h"

#include "analysis/history/timeline.h"
#include "analysis/machines/machine_class.h"
#include "analysis/pooling.h"
#include "base/text.h"
#include "results/experiment.h"
#include "sources/files/file_listing.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <set>

namespace benchlens {

QStringList originKeys(const Runs& runs)
{
    QStringList ids;
    for (const RunPtr& run : runs)
        ids.append(originKey(*run));
    return ids;
}

Runs runsAtOrBelow(const QString& path, const Runs& runs)
{
    if (path.isEmpty())
        return {};
    return runsWhere(runs, [&](const Run& run) { return isAtOrBelow(run.origin.firstFile(), path); });
}

Side sideOf(const Runs& runs)
{
    if (runs.size() < 2)
        return {runs.empty() ? QString() : runs.front()->name, runs};
    const auto share = [&](const auto& valueOf) {
        return !valueOf(*runs.front()).isEmpty() &&
               std::ranges::all_of(runs, [&](const RunPtr& run) { return valueOf(*run) == valueOf(*runs.front()); });
    };
    if (share([](const Run& run) { return run.commit.id; }))
        return {shortCommit(runs.front()->commit.id), runs};
    if (share([](const Run& run) { return run.name.section(u'/', 0, -2); }))
        return {runs.front()->name.section(u'/', 0, -2), runs};
    return {Tr::tr("%1 and %2 more").arg(runs.front()->name, asText(runs.size() - 1)), runs};
}

std::vector<Side> sidePerRun(const Runs& runs)
{
    std::vector<Side> sides;
    for (const RunPtr& run : runs)
        sides.push_back({run->name, {run}});
    return sides;
}

std::vector<Side> sidePerPath(const QStringList& paths, const Runs& runs)
{
    const std::vector<Root> roots = rootsOf(paths);
    std::vector<Side> sides;
    QHash<QStringView, size_t> places;
    std::set<qsizetype> lengths; // of the paths, which spares hashing most folders of each run
    for (const Root& root : roots) {
        places.insert(root.path, sides.size());
        lengths.insert(root.path.size());
        sides.push_back({.name = root.label, .path = root.path});
    }
    for (const RunPtr& run : runs) {
        // The first file stands for a run of entry files, which a shell pattern may have named one by one.
        for (QStringView path = run->origin.firstFile(); !path.isEmpty();
             path.truncate(std::max<qsizetype>(0, path.lastIndexOf(u'/')))) {
            if (const auto place = lengths.contains(path.size()) ? places.constFind(path) : places.cend();
                place != places.cend())
                sides[*place].runs.push_back(run);
        }
    }
    std::erase_if(sides, [](const Side& side) { return side.runs.empty(); });
    for (size_t place = 0; place < sides.size(); ++place)
        sides[place].colour = static_cast<int>(place);
    return sides;
}

std::vector<Side> sidePerMachine(const Runs& runs)
{
    const MachineGroups groups = groupByMachine(runs);
    std::vector<Side> sides;
    for (const QString& label : groups.labels)
        sides.push_back({label});
    for (size_t i = 0; i < runs.size(); ++i)
        sides[groups.classOfRun[i]].runs.push_back(runs[i]);
    return sides;
}

std::vector<Side> fewEnoughToShow(std::vector<Side> sides)
{
    constexpr size_t most = 50;
    if (sides.size() > most) {
        const std::span rest = std::span(sides).subspan(most - 1);
        rest.front() = {Tr::tr("%1 more").arg(rest.size()), runsOf(rest), rest.front().colour};
        sides.resize(most);
    }
    return sides;
}

bool haveSomethingInCommon(const Runs& first, const Runs& second)
{
    const auto contentsOf = [](const Runs& runs) {
        QSet<Name> names;
        for (const RunPtr& run : runs) {
            if (!run->isBenchmarkRun())
                names.insert(Name(run->origin.kind));
            for (const Benchmark& benchmark : run->measurements.benchmarks())
                names.insert(benchmark.name);
        }
        return names;
    };
    return contentsOf(first).intersects(contentsOf(second));
}

Runs runsCalled(const QString& name, const Runs& runs)
{
    return runsWhere(
        runs, [&](const Run& run) { return !name.isEmpty() && (run.variant() == name || run.origin.part == name); });
}

qsizetype recordedCommitCount(const Runs& runs)
{
    QSet<QString> commits;
    for (const RunPtr& run : runs)
        commits.insert(run->commit.id);
    commits.remove({});
    return commits.size();
}

bool isNameOfProbeFile(const QString& name)
{
    static const QRegularExpression probeFile(R"(^run-\d{8}-[\d-]+\.json$)");
    return name.contains(probeFile);
}

bool spansManyCommits(const Runs& runs)
{
    QSet<QString> all;
    for (const RunPtr& run : runs)
        all.insert(isNameOfProbeFile(run->commitOrFolder()) ? QString() : run->commitOrFolder());
    // Three folders without a commit are as likely to be repetitions.
    return recordedCommitCount(runs) >= 3 || (all.size() >= 4 && lookLikeSequence(all.values()));
}

std::vector<Side> sidesOfExperiment(const Runs& runs)
{
    if (runs.empty() || runs.front()->configuration.text(experimentSideKey).isEmpty())
        return {};
    std::map<int, Side> byPlace;
    for (const RunPtr& run : runs)
        byPlace[run->configuration.text(experimentPlaceKey).toInt()].runs.push_back(run);
    const auto folderOf = [](const RunPtr& run) { return run->origin.path.section(u'/', 0, -2); };
    std::vector<Side> sides;
    for (auto& [place, side] : byPlace) {
        side = {sharedSettingOf(side.runs, experimentSideKey), side.runs, static_cast<int>(sides.size()),
                folderOf(side.runs.front())};
        // Sides of the same name in several folders are of several experiments.
        if (side.name.isEmpty() || std::ranges::count(side.runs, side.path, folderOf) != std::ssize(side.runs))
            return {};
        if (runsAtOrBelow(side.path, runs) != side.runs)
            side.path.clear();
        sides.push_back(side);
    }
    return sides.size() > 1 ? sides : std::vector<Side>();
}

std::vector<Side> alternativesIn(const Side& folder)
{
    if (std::vector<Side> sides = sidesOfExperiment(folder.runs); !sides.empty())
        return sides;
    const qsizetype commitCount = recordedCommitCount(folder.runs);
    if (commitCount >= 3)
        return {};
    const bool areVariants = commitCount < 2 && hasSeveralNamedVariants(folder.runs);
    const auto nameOf = [&](const Run& run) {
        return !areVariants                ? run.origin.topName
               : !run.variant().isEmpty()  ? run.variant()
               : run.origin.part.isEmpty() ? "default"
                                           : run.origin.part;
    };
    QStringList names;
    std::vector<Side> sides;
    for (const RunPtr& run : folder.runs) {
        if (!names.contains(nameOf(*run)) && names.size() <= mostAlternatives) {
            names.append(nameOf(*run));
            sides.push_back({nameOf(*run), {}, static_cast<int>(sides.size())});
        }
        if (const qsizetype place = names.indexOf(nameOf(*run)); place >= 0)
            sides[place].runs.push_back(run);
    }
    // Criterion calls its last run "new", and that must not become the base.
    if (const qsizetype latest = areVariants ? names.indexOf("new") : -1; latest >= 0)
        std::rotate(sides.begin() + latest, sides.begin() + latest + 1, sides.end());
    const auto isComparable = [&](const Side& side) { return haveSomethingInCommon(sides.front().runs, side.runs); };
    // Fewer are as likely to be repetitions.
    const bool areAlternatives = (areVariants || (names.size() >= 4 && !lookLikeSequence(names))) &&
                                 names.size() <= mostAlternatives && std::ranges::all_of(sides, isComparable);
    return areAlternatives ? sides : std::vector<Side>();
}

std::vector<Side> sidesToExplore(std::vector<Side> sides)
{
    sides = sidesWhere(std::move(sides), &Run::isBenchmarkRun);
    if (std::vector<Side> own = sides.size() == 1 ? sidesOfExperiment(sides.front().runs) : std::vector<Side>();
        !own.empty())
        return own;
    if (sides.size() != 1 || recordedCommitCount(sides.front().runs) >= 3)
        return sides;
    std::vector<Side> parts;
    QStringList names;
    for (const RunPtr& run : sides.front().runs) {
        if (names.isEmpty() || names.back() != run->origin.topName) {
            names.append(run->origin.topName);
            parts.push_back({names.back(), {}, static_cast<int>(parts.size())});
        }
        parts.back().runs.push_back(run);
    }
    const auto isComparable = [&](const Side& part) { return haveSomethingInCommon(parts.front().runs, part.runs); };
    const bool areAlternatives = parts.size() > 1 && names.removeDuplicates() == 0 && !lookLikeSequence(names) &&
                                 std::any_of(parts.begin() + 1, parts.end(), isComparable);
    return areAlternatives ? parts : sides;
}

} // namespace benchlens
