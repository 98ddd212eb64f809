#include "workspace/command_line.h"

#include "base/text.h"
#include "items/text_search.h"
#include "query/first_questions.h"
#include "results/units.h"

#include <algorithm>

namespace benchlens {
namespace {

bool isPrimaryIn(const Runs& runs, Name metric)
{
    return std::ranges::any_of(runs, [&](const RunPtr& run) {
        return std::ranges::any_of(run->measurements.benchmarks(), [&](const Benchmark& benchmark) {
            const Metric* primary = run->measurements.primary(benchmark);
            return primary && primary->name == metric;
        });
    });
}

} // namespace

CommandLine::CommandLine(const Workspace& workspace, QStringList command)
    : m_workspace(workspace)
    , m_command(std::move(command))
{
}

CommandLine& CommandLine::sides(const std::vector<Side>& sides, bool areCompared)
{
    for (const Side& side : sides)
        m_paths.append(pathOf(side.runs));
    const Runs all = runsOf(sides);
    const bool arePaths = !m_paths.contains(QString()) && takeReadOptions(all);
    m_needsWorkspace |= !arePaths;
    m_isPossible &= !all.empty() && (arePaths || areCompared);
    return *this;
}

CommandLine& CommandLine::runs(const Runs& runs)
{
    if (!pathOf(runs).isEmpty())
        return sides({{{}, runs}});
    std::vector<Side> byFile;
    for (const RunPtr& run : runs) {
        if (byFile.empty() || byFile.back().runs.front()->origin.path != run->origin.path)
            byFile.emplace_back();
        byFile.back().runs.push_back(run);
    }
    m_isPossible &= byFile.size() <= 200;
    return m_isPossible ? sides(byFile) : *this;
}

CommandLine& CommandLine::everything()
{
    const Sources sources = m_workspace.sourcesInUse();
    m_paths = sources.paths();
    m_isPossible &= !m_workspace.runs().empty();
    return needWorkspace(!sources.removed.isEmpty() || !takeReadOptions(m_workspace.runs()));
}

CommandLine& CommandLine::history(const QStringList& paths, bool needsWorkspace)
{
    m_historyIsWorkspace = needsWorkspace;
    for (const QString& path : needsWorkspace ? QStringList() : paths)
        option("history", path);
    return *this;
}

CommandLine& CommandLine::choices(const HistoryChoices& choices)
{
    option("repo", choices.repository).option("branch", choices.branch);
    for (const NameRule& join : choices.joins)
        option("join", join.text());
    for (const QString& key : choices.splitBy)
        option("split-by", key);
    return *this;
}

CommandLine& CommandLine::option(const QString& name, const QString& value)
{
    if (!value.isEmpty())
        m_options += {"--" + name, value};
    return *this;
}

CommandLine& CommandLine::flag(const QString& name, bool isSet)
{
    if (isSet)
        m_options.append("--" + name);
    return *this;
}

CommandLine& CommandLine::metric(const MetricChoice& choice)
{
    return option("metric", choice.kind == MetricChoice::Kind::All ? "all" : choice.name.text());
}

CommandLine& CommandLine::filter(const QRegularExpression& pattern)
{
    return option("filter", pattern.pattern().isEmpty() ? QString() : "(?i)" + pattern.pattern());
}

CommandLine& CommandLine::settings(const MetricSettings& settings, const MetricChoice& shown)
{
    // A setting for another metric would bring that metric into the command's output.
    const auto isShown = [&](Name metric) {
        return shown.admits(metric,
                            shown.kind == MetricChoice::Kind::Primary && isPrimaryIn(m_workspace.runs(), metric));
    };
    if (settings.threshold != MetricSettings().threshold)
        option("threshold", percentText(settings.threshold).chopped(1));
    for (const auto& [metric, threshold] : settings.thresholds.asKeyValueRange()) {
        if (isShown(metric))
            option("threshold", metric.text() + u'=' + percentText(threshold).chopped(1));
    }
    for (const auto& [metric, direction] : settings.directions.asKeyValueRange()) {
        if (isShown(metric))
            option("direction", metric.text() + u'=' + directionKey(direction));
    }
    return *this;
}

CommandLine& CommandLine::needWorkspace(bool isNeeded)
{
    m_needsWorkspace |= isNeeded;
    return *this;
}

QStringList CommandLine::arguments(const QString& workspacePath) const
{
    return m_command + (m_needsWorkspace ? QStringList(workspacePath) : m_paths + m_readOptions) +
           (m_historyIsWorkspace ? QStringList{"--history", workspacePath} : QStringList()) + m_options;
}

QString CommandLine::text(const QString& workspacePath) const
{
    QStringList words = {"benchlens"};
    for (const QString& argument : arguments(workspacePath))
        words.append(shellWord(argument));
    return words.join(u' ');
}

QString CommandLine::pathOf(const Runs& runs) const
{
    if (runs.empty())
        return {};
    QString path = runs.front()->origin.path;
    for (const RunPtr& run : runs) {
        while (!path.isEmpty() && !isAtOrBelow(run->origin.path, path))
            path = path.section(u'/', 0, -2);
    }
    // A folder above those that were opened holds files that the window has never seen.
    const QStringList opened = m_workspace.sources().paths();
    const bool wasRead = std::ranges::any_of(opened, [&](const QString& root) { return isAtOrBelow(path, root); });
    const auto isThere = [&](const QString& id) { return isAtOrBelow(pathInOriginKey(id), path); };
    const bool holdsOthers = std::ranges::count_if(originKeys(m_workspace.listedRuns()), isThere) != std::ssize(runs) ||
                             std::ranges::any_of(m_workspace.sources().removed, isThere);
    return wasRead && !holdsOthers ? path : QString();
}

bool CommandLine::takeReadOptions(const Runs& runs)
{
    std::optional<TimeBasis> basis;
    for (const RunPtr& run : runs) {
        if (!run->origin.declaresTimeUnit && run->isBenchmarkRun() &&
            std::exchange(basis, run->origin.timeBasis).value_or(run->origin.timeBasis) != run->origin.timeBasis)
            return false;
    }
    if (basis && basis->secondsPerUnit) {
        const QString unit = timeUnits().key(*basis->secondsPerUnit);
        if (unit.isEmpty())
            return false;
        m_readOptions += {"--time-unit", unit};
    }
    if (basis && basis->isTotal)
        m_readOptions.append("--time-is-total");
    std::optional<QStringList> columns;
    QString kind;
    for (const OpenedPaths& each : m_workspace.sources().opened) {
        const Runs own = runsWhere(runs, [&](const Run& run) { return each.paths.contains(run.origin.root); });
        if (!own.empty() && each.options.labels != RunLabels()) // an option would label the other paths too
            return false;
        kind = own.empty() || !kind.isEmpty() ? kind : each.options.kind;
        const bool hasTables = std::ranges::any_of(own, [](const RunPtr& run) { return run->origin.kind == "table"; });
        if (hasTables &&
            std::exchange(columns, each.options.columns).value_or(each.options.columns) != each.options.columns)
            return false;
    }
    for (const QString& choice : columns.value_or(QStringList()))
        m_readOptions += {"--columns", choice};
    if (!kind.isEmpty())
        m_readOptions += {"--as", kind};
    return kind.isEmpty() || std::ranges::all_of(runs, [&](const RunPtr& run) { return run->origin.kind == kind; });
}

CommandLine commandLineOf(const CompareQuery& query, const MetricChoice& metric, const QString& typedFilter,
                          const Workspace& workspace)
{
    CommandLine line(workspace, {"compare"});
    line.sides(query.sides.size() > 1 ? evaluate(query.sides, LoadedRuns(workspace.runs())) : std::vector<Side>(), true)
        .needWorkspace(query.choices.usesPastNoise)
        .metric(metric)
        .filter(searchPattern(typedFilter))
        .settings(query.settings, metric);
    for (const NameRule& rule : query.choices.names.rules())
        line.option(query.choices.names.pairing ? "pair" : "rename", rule.text());
    return line;
}

CommandLine commandLineOf(const HistoryQuery& query, const QString& typedFilter, const Workspace& workspace)
{
    CommandLine line(workspace, {"history"});
    line.everything()
        .needWorkspace(!query.choices.excludedRuns.isEmpty() || !query.choices.rules.isEmpty())
        .metric(query.metric)
        .filter(searchPattern(typedFilter))
        .settings(query.settings, query.metric)
        .choices(query.choices);
    return line;
}

CommandLine commandLineOf(const CheckQuery& query, const Workspace& workspace)
{
    const std::optional<ChangeAndHistory> opened = changeBesideHistory(workspace.openedPaths());
    const HistoryChoices& choices = query.history.choices;
    QStringList paths = workspace.sourcesInUse().paths();
    paths.removeIf([&](const QString& path) { return opened && runsAtOrBelow(path, opened->history.runs).empty(); });
    CommandLine line(workspace, {"check"});
    line.runs(evaluate({query.change}, LoadedRuns(workspace.runs())).front().runs)
        .history(paths, !choices.excludedRuns.isEmpty() || !choices.rules.isEmpty() || !query.annotations.isEmpty() ||
                            !workspace.sources().removed.isEmpty())
        .metric(query.history.metric)
        .settings(query.history.settings, query.history.metric)
        .choices(choices)
        .option("variant", query.choices.variant)
        .option("runs", query.choices.runs == GateChoices().runs ? QString() : asText(query.choices.runs));
    return line;
}

} // namespace benchlens
