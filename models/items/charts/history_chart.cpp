#include "items/charts/history_chart.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

using Kind = ChartSeries::Kind;

/// The series of one suite, benchmark and metric, in order of their first commit.
using Group = std::vector<const Series*>;

struct Chosen {
    std::vector<Group> groups;
    qsizetype total = 0;
};

Chosen choose(const History& history, std::span<const Finding> findings, int most)
{
    const auto keyOf = [&](const Series& series) {
        return std::pair(std::pair(history.trackOf(series).suite, series.benchmark),
                         std::pair(series.metric, series.unit.label));
    };
    QHash<std::pair<std::pair<Name, Name>, std::pair<Name, Name>>, qsizetype> places;
    for (const Finding& finding : findings)
        places.insert(keyOf(*finding.series), places.value(keyOf(*finding.series), places.size()));
    Chosen chosen{std::vector<Group>(std::min<qsizetype>(most, places.size())), places.size()};
    for (const Series& series : history.series) {
        if (const qsizetype place = places.value(keyOf(series), most); place < most)
            chosen.groups[place].push_back(&series);
    }
    return chosen;
}

double firstLevel(const Group& group)
{
    const auto first = std::ranges::find_if(group, [](const Series* series) { return !series->points.empty(); });
    if (first == group.end())
        return notANumber;
    const Series& series = **first;
    return series.drift && series.drift->first == 0 ? series.drift->from
           : series.steps.empty()                   ? series.lastLevel
                                                    : series.steps.front().before;
}

class Composition
{
public:
    Composition(const HistoryPtr& history, const HistoryView& view, bool byDate)
        : m_history(history)
        , m_view(view)
        , m_byDate(byDate)
    {
    }

    double keyOf(int commit) const { return m_byDate ? *m_history->timeline.commits[commit].date : commit; }

    void add(const Series& series, const QString& name, double scale, bool isFaint)
    {
        const Ink ink{.colour = static_cast<int>(m_lines.size()), .isFaint = isFaint};
        ChartSeries line = lineOf(series, name, ink, scale);
        if (line.points.empty() && !series.points.empty())
            return;
        m_lines.push_back(std::move(line));
        if (isFaint)
            return;
        addLevels(series, ink, scale);
        for (const HistoryPoint& point : series.apart)
            m_apart.add(markAt(point.commit, point.value / scale),
                        describe(point.commit, formatValue(point.value, series.unit)));
        for (const HistoryFailure& failure : series.failures)
            m_failures.add(
                markAt(failure.commit),
                describe(failure.commit, Tr::tr("%1 failed: %2").arg(series.benchmark.text(), failure.describe())));
        for (const Step& step : series.steps) {
            const Finding finding{
                .series = &series, .kind = Finding::Kind::Step, .before = step.before, .after = step.after};
            const int commit = series.points[step.index].commit;
            m_steps.add(markAt(commit),
                        describe(commit, Tr::tr("%1: step of %2").arg(series.benchmark.text(), finding.changeText())));
        }
        for (const SetupChange& change : m_history->trackOf(series).setupChanges) {
            const bool isWithin = !series.points.empty() && change.commit > series.points.front().commit &&
                                  change.commit <= series.points.back().commit;
            if (isWithin && !m_markedSetups.contains(&change))
                m_setups.add(markAt((*m_markedSetups.insert(&change))->commit), describe(change.commit, change.text));
        }
    }

    void finish(Chart& chart) &&
    {
        ChartSeries picked{Kind::Marks, Tr::tr("picked"), {.colour = 0}};
        for (const int commit : m_view.pickedCommits)
            picked.add(markAt(commit), describe(commit, {}));
        constexpr size_t longestLegend = 4;
        const auto isFaint = [](const ChartSeries& line) { return line.ink.isFaint; };
        if (m_lines.size() > longestLegend && std::ranges::any_of(m_lines, isFaint)) {
            const Ink grey{.tone = Tone::Muted, .isFaint = true};
            for (ChartSeries& line : m_lines) {
                if (!isFaint(line))
                    continue;
                line.name.clear(); // hovering still names it
                line.ink = grey;
            }
            m_lines.push_back({Kind::Line, Tr::tr("other machines and variants"), grey});
        }
        std::ranges::move(m_lines, std::back_inserter(chart.series));
        std::ranges::move(m_levels, std::back_inserter(chart.series));
        for (ChartSeries* marks : {&m_apart, &m_setups, &m_failures, &m_steps, &picked}) {
            ChartSeries shown{marks->kind, marks->name, marks->ink};
            for (size_t i = 0; i < marks->points.size(); ++i) {
                if (isShown(marks->points[i].tag))
                    shown.add(marks->points[i], marks->textOf(i));
            }
            if (!shown.points.empty())
                chart.series.push_back(std::move(shown));
        }
    }

private:
    bool isShown(int commit) const { return commit >= m_view.firstCommit && commit <= m_view.lastCommit; }
    ChartPoint markAt(int commit, double value = 0) const
    {
        return {.key = keyOf(commit), .value = value, .tag = commit};
    }

    QString describe(int commit, const QString& text) const
    {
        return (text + u'\n' + m_history->timeline.commits[commit].describe()).trimmed();
    }

    ChartSeries lineOf(const Series& series, const QString& name, const Ink& ink, double scale) const
    {
        ChartSeries line{
            .kind = Kind::Line, .name = name, .ink = ink, .tag = static_cast<int>(&series - m_history->series.data())};
        const std::vector<int>& measured = m_history->trackOf(series).commits;
        auto expected = measured.begin();
        for (const HistoryPoint& point : series.points) {
            if (!isShown(point.commit))
                continue;
            // The line breaks where the suite was run and this benchmark gave nothing.
            if (*expected != point.commit && !line.points.empty())
                line.points.push_back({keyOf(*expected), notANumber});
            expected = std::lower_bound(expected, measured.end(), point.commit) + 1;
            line.points.push_back({keyOf(point.commit), point.value / scale, (point.value - point.below) / scale,
                                   (point.value + point.above) / scale, point.commit});
        }
        std::vector<int> commits(line.points.size());
        std::ranges::transform(line.points, commits.begin(), &ChartPoint::tag);
        line.describe = [history = m_history, &series, name, commits](size_t place) {
            const HistoryPoint& point =
                *std::ranges::lower_bound(series.points, commits[place], {}, &HistoryPoint::commit);
            const QString value = formatValue(point.value, series.unit);
            return name + u'\n' +
                   (point.count > 1 ? Tr::tr("%1, the median of %2").arg(value, asText(point.count)) : value) + u'\n' +
                   history->timeline.commits[point.commit].describe();
        };
        return line;
    }

    void addLevels(const Series& series, const Ink& ink, double scale)
    {
        ChartSeries levels{.kind = Kind::Levels, .ink = ink};
        const auto addStretch = [&](int first, int last, double from, double to) {
            const int start = series.points[first].commit;
            const int end = series.points[last].commit;
            if (end < m_view.firstCommit || start > m_view.lastCommit)
                return;
            for (const int commit : {std::max(start, m_view.firstCommit), std::min(end, m_view.lastCommit)})
                levels.points.push_back(
                    {keyOf(commit),
                     std::lerp(from, to, (commit - start) / std::max(1.0, 1.0 * (end - start))) / scale});
        };
        if (series.drift && series.steps.empty()) {
            addStretch(series.drift->first, series.drift->last, series.drift->from, series.drift->to);
        } else if (!series.drift && series.points.size() > 3) {
            int start = 0;
            for (const Step& step : series.steps)
                addStretch(std::exchange(start, step.index), step.index - 1, step.before, step.before);
            addStretch(start, static_cast<int>(series.points.size()) - 1, series.lastLevel, series.lastLevel);
        }
        m_levels.push_back(std::move(levels));
    }

    const HistoryPtr& m_history;
    const HistoryView& m_view;
    bool m_byDate;
    std::vector<ChartSeries> m_lines;
    std::vector<ChartSeries> m_levels;
    QSet<const SetupChange*> m_markedSetups;
    ChartSeries m_apart{Kind::Samples, Tr::tr("off the main line"), {Tone::Muted}};
    ChartSeries m_steps{Kind::Marks, Tr::tr("step"), {Tone::Caution}};
    ChartSeries m_setups{Kind::Marks, Tr::tr("set-up changed"), {Tone::Notable}};
    ChartSeries m_failures{Kind::Marks, Tr::tr("failed"), {Tone::Bad}};
};

/// A mark alone cannot tell its commit from the neighbour that has the label.
QString stepsText(const History& history, const Group& group, const HistoryView& view)
{
    QStringList steps;
    for (const Series* series : group) {
        for (const Step& step : series->steps) {
            const Finding finding{
                .series = series, .kind = Finding::Kind::Step, .before = step.before, .after = step.after};
            if (const int commit = series->points[step.index].commit;
                commit >= view.firstCommit && commit <= view.lastCommit)
                steps.append(
                    Tr::tr("%1 at %2").arg(finding.changeText(), history.commitOf(*series, step.index).label()));
        }
    }
    return listed(steps);
}

QString metricBeside(const Series& series, const Series& first)
{
    const bool hasOtherUnit = series.metric == first.metric && series.unit != first.unit;
    return joinedCaption({series.metric.text(), hasOtherUnit ? series.unit.describe() : QString()});
}

QString setupWithin(const Group& group, const Series& series, const History& history)
{
    const Track& track = history.trackOf(series);
    const bool hasOtherMachines =
        std::ranges::any_of(group, [&](const Series* each) { return history.trackOf(*each).machine != track.machine; });
    return joinedCaption(
        {history.variants.isEmpty() ? QString() : track.shortVariant, hasOtherMachines ? track.machine : QString()});
}

/// The chosen step's first. Unless they are labelled, the commit named below a step is an innocent neighbour.
std::vector<int> stepCommits(const Finding& chosen, const Group& group)
{
    std::vector<int> commits;
    if (chosen.step)
        commits.push_back(chosen.commit);
    for (const Series* series : group) {
        for (const Step& step : series->steps)
            commits.push_back(series->points[step.index].commit);
    }
    for (const SetupChange& change : chosen.track().setupChanges)
        commits.push_back(change.commit);
    return commits;
}

} // namespace

Chart historyChart(const HistoryPtr& history, std::span<const Finding> findings, const HistoryView& view)
{
    Chosen chosen = choose(*history, findings, view.mostBenchmarks);
    if (chosen.groups.empty())
        return {.emptyText = Tr::tr("No series to draw.")};
    const Series& first = *chosen.groups.front().front();
    const bool hasOneMetric = std::ranges::all_of(chosen.groups, [&](const Group& group) {
        return group.front()->metric == first.metric && group.front()->unit == first.unit;
    });
    const bool isRelative = view.isRelative || !hasOneMetric;
    if (isRelative)
        std::erase_if(chosen.groups, [](const Group& group) { return !ratioOf(firstLevel(group), 1); });
    if (chosen.groups.empty())
        return {.emptyText = Tr::tr("Relative values need a first level above zero.")};

    const bool byDate = view.byDate && std::ranges::all_of(history->timeline.commits, [](const TimelineCommit& commit) {
                            return commit.date.has_value();
                        });
    QSet<const Series*> selected;
    for (const Finding& finding : findings)
        selected.insert(finding.series);
    Composition composition(history, view, byDate);
    std::vector<double> levels;
    for (Group& group : chosen.groups) {
        const auto faint =
            std::ranges::stable_partition(group, [&](const Series* each) { return selected.contains(each); });
        levels.push_back(firstLevel(group));
        for (const Series* series : group) {
            const QString name = joinedCaption(
                {chosen.groups.size() > 1 || group.size() == 1 ? history->labelOf(*series) : QString(),
                 hasOneMetric ? QString() : metricBeside(*series, first), setupWithin(group, *series, *history)});
            composition.add(*series, name, isRelative ? levels.back() : 1, !selected.contains(series));
        }
        group.erase(faint.begin(), faint.end());
    }

    Chart chart{.title = chosen.groups.size() == 1 ? history->labelOf(*chosen.groups.front().front())
                                                   : Tr::tr("History of %1 benchmarks").arg(chosen.groups.size())};
    std::move(composition).finish(chart);
    chart.keyAxis = {
        .scale = byDate ? ChartAxis::Scale::Date : ChartAxis::Scale::Items, .itemLabel = [history](int commit) {
            const auto& commits = history->timeline.commits;
            return commit >= 0 && commit < std::ssize(commits) ? commits[commit].tags.value(0, commits[commit].label())
                                                               : QString();
        }};
    chart.keyAxis.notableItems = stepCommits(findings.front(), chosen.groups.front());
    chart.valueAxis = {first.metric.text(), first.unit};
    if (isRelative)
        chart.valueAxis = {hasOneMetric ? Tr::tr("%1, relative").arg(first.metric.text()) : Tr::tr("Relative"),
                           Unit::none(), ChartAxis::Scale::Ratio};
    chart.valueAxis.isLog = chart.isAllPositive() && (isRelative || needsLogScale(levels));
    chart.subtitle = joinedCaption(
        {chosen.groups.size() == 1 ? stepsText(*history, chosen.groups.front(), view) : QString(),
         history->timeline.describe(), isRelative ? Tr::tr("against each first level") : QString(),
         chosen.total > std::ssize(chosen.groups)
             ? Tr::tr("the top %1 of %2 benchmarks").arg(asText(chosen.groups.size()), asText(chosen.total))
             : QString()});
    return chart;
}

} // namespace benchlens
