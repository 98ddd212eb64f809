#include "items/tables/runs_table.h"

#include "analysis/machines/machine_class.h"
#include "base/paths.h"
#include "base/text.h"
#include "items/event_text.h"
#include "items/name_tree.h"
#include "query/run_groups.h"

#include <algorithm>

namespace benchlens {
namespace {

struct RunLine {
    QString label;
    QString name;
    QString key;
    const Run* run = nullptr; ///< null for a group
    int runCount = 1;
    int side = -1;           ///< the side that all the line's runs are in
    bool isBaseline = false; ///< the topmost line of the baseline's runs
};

QStringList groupNames(const Runs& runs, RunGrouping grouping)
{
    QStringList names;
    const MachineGroups machines = grouping == RunGrouping::Machine ? groupByMachine(runs) : MachineGroups();
    for (const RunPtr& run : runs) {
        if (grouping == RunGrouping::Machine)
            names.append(machines.labels[machines.classOfRun[names.size()]]);
        else
            names.append(run->suite.isEmpty() ? Tr::tr("no suite") : run->suite.text());
    }
    return names;
}

constexpr qsizetype largeHistory = 30;

/// Each run's fact without what all share; empty where they all have the same.
QStringList tellingPartsOf(const Runs& runs, const auto& factOf)
{
    QStringList facts;
    for (const RunPtr& run : runs)
        facts.append(factOf(*run));
    return facts.count(facts.front()) == facts.size() ? QStringList(facts.size(), QString()) : withoutSharedEnds(facts);
}

/// The runs of one commit, by their folder and machine, and then by their suite or else their file.
void addRunsOfCommit(std::vector<NameNode>& nodes, const Runs& runs, const QHash<const Run*, int>& items,
                     const MachineGroups& machines)
{
    const auto commit = static_cast<int>(nodes.size()) - 1;
    const QStringList places = tellingPartsOf(runs, [](const Run& run) { return run.name.section(u'/', -2, -2); });
    const QStringList suites = tellingPartsOf(runs, [](const Run& run) { return run.suite.text(); });
    QMap<QString, std::vector<qsizetype>> byPlace;
    for (qsizetype i = 0; i < places.size(); ++i) {
        const int machine = machines.classOfRun[items[runs[i].get()]];
        byPlace[joinedCaption(
                    {places[i], machines.classes[machine].isUnknown() ? QString() : machines.labels[machine]})]
            .push_back(i);
    }
    for (const auto& [place, members] : byPlace.asKeyValueRange()) {
        const bool isBranch = !place.isEmpty() && members.size() > 1;
        const int parent = isBranch ? static_cast<int>(nodes.size()) : commit;
        if (isBranch)
            nodes.push_back({commit, place, joinedCaption({nodes[commit].path, place})});
        QSet<QString> distinct;
        for (const qsizetype i : members)
            distinct.insert(suites[i]);
        for (const qsizetype i : members) {
            const bool suiteTells = distinct.size() == std::ssize(members) && !(place + suites[i]).isEmpty();
            const QString own = suiteTells ? suites[i] : runs[i]->name.section(u'/', -1);
            nodes.push_back(
                {parent, isBranch ? own : joinedCaption({place, own}), runs[i]->name, items[runs[i].get()]});
        }
    }
}

/// The newest commit first; those of a large history by month.
std::vector<NameNode> nodesByCommit(const Runs& runs)
{
    const MachineGroups groups = groupByMachine(runs);
    QHash<const Run*, int> items;
    for (const RunPtr& run : runs)
        items.insert(run.get(), static_cast<int>(items.size()));
    const Timeline timeline = timelineOf(runs);
    std::vector<NameNode> nodes;
    QHash<QString, int> months;
    for (auto commit = timeline.commits.rbegin(); commit != timeline.commits.rend(); ++commit) {
        const QString day = dateText(*commit);
        const QString month = std::ssize(timeline.commits) >= largeHistory ? day.left(7) : QString();
        if (!month.isEmpty() && !months.contains(month)) {
            months.insert(month, static_cast<int>(nodes.size()));
            nodes.push_back({-1, month, month});
        }
        nodes.push_back({months.value(month, -1),
                         (commit->label() + u' ' + (month.isEmpty() ? day : day.mid(5))).trimmed(), commit->label()});
        addRunsOfCommit(nodes, commit->runs, items, groups);
    }
    const auto parent = static_cast<int>(nodes.size());
    if (!timeline.withoutCommit.empty())
        nodes.push_back({-1, Tr::tr("no commit"), Tr::tr("no commit")});
    for (const RunPtr& run : timeline.withoutCommit)
        nodes.push_back({parent, run->name, run->name, items[run.get()]});
    return nodes;
}

/// The probe names its files by the time, which says little in a narrow column.
std::vector<NameNode> withRepetitionsNumbered(std::vector<NameNode> nodes)
{
    QHash<int, int> countByParent;
    for (NameNode& node : nodes) {
        if (node.item >= 0 && isNameOfProbeFile(node.label))
            node.label = Tr::tr("run %1").arg(++countByParent[node.parent]);
    }
    return nodes;
}

std::vector<NameNode> nodesOf(const Runs& runs, RunGrouping grouping)
{
    if (grouping == RunGrouping::Commit)
        return nodesByCommit(runs);
    if (grouping == RunGrouping::Folder) {
        std::vector<QStringList> names;
        for (const RunPtr& run : runs)
            names.push_back(run->name.split(u'/'));
        return withRepetitionsNumbered(nameTree(names));
    }
    std::vector<NameNode> nodes;
    QHash<QString, int> groups;
    const QStringList names = groupNames(runs, grouping);
    for (int item = 0; item < names.size(); ++item) {
        if (!groups.contains(names[item])) {
            groups.insert(names[item], static_cast<int>(nodes.size()));
            nodes.push_back({-1, names[item], names[item]});
        }
        nodes.push_back({groups[names[item]], runs[item]->name, runs[item]->name, item});
    }
    return nodes;
}

/// The folder that a branch stands for; empty if it is above what was opened, or only a part of some names.
QString folderOf(const Side& branch)
{
    const Run& first = *branch.runs.front();
    const auto depth = static_cast<int>(first.name.count(u'/') - branch.name.count(u'/'));
    const QString folder = first.origin.path.section(u'/', 0, -1 - depth);
    const auto isInside = [&](const RunPtr& run) {
        return isAtOrBelow(run->origin.path, folder) && isAtOrBelow(folder, run->origin.root);
    };
    return std::ranges::all_of(branch.runs, isInside) ? folder : QString();
}

std::vector<bool> openBranchesOf(const std::vector<NameNode>& nodes, RunGrouping grouping)
{
    std::vector<bool> open(nodes.size(), nodes.size() <= 40);
    if (!nodes.empty() && (grouping == RunGrouping::Commit || std::ranges::count(nodes, -1, &NameNode::parent) == 1))
        open.front() = true;
    // Of an experiment, the sides are worth seeing and their repetitions are not.
    for (const NameNode& node : grouping == RunGrouping::Folder ? std::span(nodes) : std::span<const NameNode>()) {
        const int above = node.parent < 0 ? -1 : nodes[node.parent].parent;
        if (above >= 0 && node.item >= 0 && isNameOfProbeFile(node.path.section(u'/', -1))) {
            open[node.parent] = false;
            open[above] = true;
        }
    }
    return open;
}

RunGrouping groupingFor(const Runs& runs)
{
    const bool isHistory = recordedCommitCount(runs) >= largeHistory && std::ranges::all_of(runs, &Run::isBenchmarkRun);
    return isHistory ? RunGrouping::Commit : RunGrouping::Folder;
}

} // namespace

RunsTree runsTree(const Runs& runs, RunGrouping grouping, const std::vector<Side>& sides,
                  const QSet<QString>& excludedRuns)
{
    if (grouping == RunGrouping::Automatic)
        grouping = groupingFor(runs);
    QHash<const Run*, int> sideOfRun;
    for (int side = static_cast<int>(sides.size()) - 1; side >= 0; --side) {
        for (const RunPtr& run : sides[side].runs)
            sideOfRun.insert(run.get(), side);
    }

    RunsTree tree;
    std::vector<RunLine> lines;
    const std::vector<NameNode> nodes = nodesOf(runs, grouping);
    for (const NameNode& node : nodes) {
        tree.rows.push_back({node.path});
        tree.table.parents.push_back(node.parent);
        const RunPtr run = node.item < 0 ? nullptr : runs[node.item];
        lines.push_back({node.label, node.path, run ? originKey(*run) : node.path, run.get()});
        for (int row = static_cast<int>(lines.size()) - 1; run && row >= 0; row = nodes[row].parent) {
            const int side = sideOfRun.value(run.get(), -1);
            tree.rows[row].runs.push_back(run);
            lines[row].runCount = static_cast<int>(tree.rows[row].runs.size());
            lines[row].side = lines[row].runCount == 1 || lines[row].side == side ? side : -1;
        }
    }

    for (size_t row = 0; row < lines.size(); ++row) {
        lines[row].isBaseline = lines[row].side == 0 && (nodes[row].parent < 0 || lines[nodes[row].parent].side != 0);
        if (grouping == RunGrouping::Folder && !lines[row].run)
            tree.rows[row].path = folderOf(tree.rows[row]);
    }

    using Row = const RunLine&;
    const ItemAccess of(std::move(lines), std::make_shared<Runs>(runs));
    std::vector<int> colours(sides.size());
    std::ranges::transform(sides, colours.begin(), &Side::colour);
    tree.table.rowCount = of.count();
    tree.table.columns = {
        {Tr::tr("Run"), of(&RunLine::label), {}, {}, of([colours](Row line) {
             return line.side < 0 ? Glyph() : SwatchGlyph{colours[line.side]};
         })},
        {Tr::tr("Role"),
         of([excludedRuns](Row line) {
             if (line.run && excludedRuns.contains(line.key))
                 return Tr::tr("excluded");
             return line.isBaseline ? Tr::tr("base") : line.run ? QString() : asText(line.runCount);
         }),
         {},
         [](int) { return Tone::Muted; }},
    };
    tree.table.name = of(&RunLine::name);
    tree.table.key = of(&RunLine::key);
    tree.table.isGroup = of([](Row line) { return !line.run; });
    tree.table.spansColumns = [role = tree.table.columns.back().text](int row) { return role(row).isEmpty(); };
    tree.table.startsOpen = [open = openBranchesOf(nodes, grouping)](int row) { return open[row]; };
    return tree;
}

} // namespace benchlens
