#include "items/charts/autotune_charts.h"

#include "base/text.h"
#include "items/tables/autotune_tables.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

using Kind = ChartSeries::Kind;

/// A series for each backend, in the colour that it has in every chart.
class BackendSeries
{
public:
    explicit BackendSeries(Kind kind)
        : m_kind(kind)
    {
    }

    void add(Name backend, const ChartPoint& point, const QString& text)
    {
        m_all.try_emplace(backend.text(), ChartSeries{m_kind, backend.text()}).first->second.add(point, text);
    }

    void appendTo(Chart& chart) &&
    {
        static const QStringList usual = {"triton",         "cublas",   "cudnn",        "block_level_emitter",
                                          "native_emitter", "cublaslt", "custom_kernel"};
        qsizetype others = 0;
        for (auto& [backend, series] : m_all) {
            series.ink.colour =
                static_cast<int>(usual.contains(backend) ? usual.indexOf(backend) : usual.size() + others++);
            chart.series.push_back(std::move(series));
        }
    }

private:
    Kind m_kind;
    std::map<QString, ChartSeries> m_all;
};

bool isTimedSurvivor(const JudgedOp& op, const Candidate& candidate)
{
    return candidate.realSeconds() && (!candidate.failure || &candidate == op.winner);
}

QString describe(const Candidate& candidate)
{
    if (candidate.scratchBytes == 0)
        return candidate.choice.describe() + u'\n' + timeText(candidate);
    return Tr::tr("%1\n%2, %3 of scratch")
        .arg(candidate.choice.describe(), timeText(candidate), formatValue(candidate.scratchBytes, Unit::bytes()));
}

/// Short enough for a row's label: "m32 n64 k32 stages3 warps4".
QString briefConfig(const TuningConfig& choice)
{
    static const QRegularExpression filler("block_|num_|is_|_allowed|=true| autotune_workspace_size=\\d+|=(?=\\d)");
    return choice.backend.text() == "kernel_tuner" || choice.backend.text() == "t4" ? choice.config
           : choice.backend.text() == "triton" ? QString(choice.config).remove(filler)
                                               : choice.describe().section(" autotune_workspace", 0, 0);
}

Chart candidatesChart(const JudgedOp& op, int mostRows)
{
    Chart chart{
        .title = op.label(),
        .valueAxis = {op.op->scoreName.isEmpty() ? Tr::tr("Time") : op.op->scoreName.text(), op.op->objectiveUnit()}};
    BackendSeries bars(Kind::Bars);
    std::vector<double> times;
    const std::vector<const Candidate*>& ranked = op.ranked;
    for (const Candidate* candidate : std::span(ranked).first(std::min<size_t>(mostRows, ranked.size()))) {
        if (op.isContender(*candidate)) {
            times.push_back(op.op->objectiveOf(*candidate).value_or(0));
            bars.add(candidate->choice.backend, {static_cast<double>(chart.rows.size()), times.back()},
                     describe(*candidate));
        }
        const QString role = candidate == op.winner
                                 ? (candidate->failure ? Tr::tr("winner, with wrong results") : Tr::tr("winner"))
                             : candidate->failure ? Tr::tr("failed")
                                                  : QString();
        chart.rows.push_back(
            {briefConfig(candidate->choice), (objectiveText(*op.op, *candidate) + "  " + role).trimmed()});
    }
    std::move(bars).appendTo(chart);
    chart.valueAxis.isLog = needsLogScale(times);
    chart.subtitle = joinedCaption(
        {op.isNearTie ? Tr::tr("Candidates, ranked; the win is a near tie") : Tr::tr("Candidates, ranked"),
         shareShown(Tr::tr("the first %1 of %2"), chart.rows.size(), ranked.size())});
    return chart;
}

Chart scratchChart(const JudgedOp& op)
{
    Chart chart{op.label(), Tr::tr("Time against scratch memory, with the Pareto front")};
    constexpr size_t mostDots = 1000;
    if (op.ranked.size() > mostDots)
        chart.subtitle = Tr::tr("The fastest %1 candidates, and the front").arg(mostDots);
    chart.keyAxis = {Tr::tr("Scratch memory"), Unit::bytes()};
    BackendSeries dots(Kind::Dots);
    ChartSeries front{Kind::Line, Tr::tr("Pareto front"), {Tone::Muted}};
    std::vector<double> times;
    for (const Candidate* candidate : op.ranked) {
        if (!isTimedSurvivor(op, *candidate))
            continue;
        const ChartPoint point{static_cast<double>(candidate->scratchBytes), *candidate->realSeconds()};
        if (times.size() < mostDots || point.key < front.points.back().key) {
            dots.add(candidate->choice.backend, point, describe(*candidate));
            times.push_back(point.value);
        }
        if (!front.points.empty() && point.value == front.points.back().value && point.key < front.points.back().key)
            front.points.pop_back();
        if (front.points.empty() || point.key < front.points.back().key)
            front.points.push_back(point);
    }
    chart.valueAxis = {.title = Tr::tr("Time"), .unit = Unit::seconds(), .isLog = needsLogScale(times)};
    chart.series.push_back(std::move(front));
    std::move(dots).appendTo(chart);
    if (op.winner && op.winner->realSeconds())
        chart.series.push_back({Kind::Samples,
                                Tr::tr("winner"),
                                {Tone::Bad},
                                {{static_cast<double>(op.winner->scratchBytes), *op.winner->realSeconds()}}});
    return chart;
}

std::vector<const JudgedOp*> timedOpsBy(const TunedOps& all, const std::function<double(const JudgedOp&)>& size)
{
    std::vector<std::pair<double, const JudgedOp*>> sized;
    for (const JudgedOp& op : all.ops) {
        if (const double each = size(op); each > 0)
            sized.emplace_back(-each, &op);
    }
    std::ranges::sort(sized);
    std::vector<const JudgedOp*> ops(sized.size());
    std::ranges::transform(sized, ops.begin(), [](const auto& each) { return each.second; });
    return ops;
}

/// With its file, where another file has an op of the same name.
QString rowLabelOf(const JudgedOp& op, const TunedOps& all)
{
    const QString label = op.label();
    const bool isInOtherFile = std::ranges::any_of(
        all.ops, [&](const JudgedOp& other) { return other.file != op.file && other.label() == label; });
    return isInOtherFile ? joinedCaption({label, op.file.section(u'/', -1)}) : label;
}

Chart winsChart(const TunedOps& all)
{
    Chart chart{all.side.name, Tr::tr("Wins of each backend; these files record no times"),
                Tr::tr("No op here has a winner.")};
    chart.valueAxis.title = Tr::tr("Ops");
    std::map<QString, int> wins;
    for (const JudgedOp& op : all.ops) {
        if (op.winner)
            ++wins[op.winner->choice.backend.text()];
    }
    BackendSeries bars(Kind::Bars);
    for (const auto& [backend, count] : wins) {
        bars.add(Name(backend), {static_cast<double>(chart.rows.size()), 1.0 * count},
                 counted(count, Tr::tr("op"), Tr::tr("ops")));
        chart.rows.push_back({backend, asText(count)});
    }
    std::move(bars).appendTo(chart);
    return chart;
}

Chart backendsChart(const TunedOps& all, int mostRows)
{
    const auto ops =
        timedOpsBy(all, [](const JudgedOp& op) { return op.winner ? op.winner->realSeconds().value_or(0) : 0; });
    Chart chart{.title = all.side.name, .valueAxis = {.title = Tr::tr("Time"), .unit = Unit::seconds(), .isLog = true}};
    BackendSeries dots(Kind::Dots);
    for (const JudgedOp* op : std::span(ops).first(std::min<size_t>(mostRows, ops.size()))) {
        QSet<Name> seen;
        for (const Candidate* candidate : op->ranked) {
            if (isTimedSurvivor(*op, *candidate) && !seen.contains(candidate->choice.backend))
                dots.add(*seen.insert(candidate->choice.backend),
                         {static_cast<double>(chart.rows.size()), *candidate->realSeconds()}, describe(*candidate));
        }
        chart.rows.push_back({rowLabelOf(*op, all), op->winner->choice.backend.text()});
    }
    std::move(dots).appendTo(chart);
    chart.subtitle = joinedCaption({Tr::tr("Each backend's best time; the right margin names the winner"),
                                    shareShown(Tr::tr("the slowest %1 of %2"), chart.rows.size(), ops.size())});
    return chart;
}

Chart sharesChart(const TunedOps& all, int mostRows)
{
    const auto ops = timedOpsBy(all, [](const JudgedOp& op) { return op.winnerSeconds().value_or(0); });
    Chart chart{.title = all.side.name, .valueAxis = {Tr::tr("The winner's time"), Unit::seconds()}};
    BackendSeries bars(Kind::Bars);
    for (const JudgedOp* op : std::span(ops).first(std::min<size_t>(mostRows, ops.size()))) {
        bars.add(op->winner->choice.backend, {static_cast<double>(chart.rows.size()), op->winnerSeconds().value_or(0)},
                 describe(*op->winner));
        chart.rows.push_back({rowLabelOf(*op, all), shareText(op->share)});
    }
    std::move(bars).appendTo(chart);
    chart.subtitle =
        joinedCaption({Tr::tr("Each op's share of %1").arg(formatValue(all.winnerSeconds, Unit::seconds())),
                       shareShown(Tr::tr("the top %1 of %2"), chart.rows.size(), ops.size())});
    return chart;
}

Chart tuningTimeChart(const TunedOps& all, std::span<const JudgedOp* const> ops, int mostRows)
{
    Chart chart{.title = all.side.name, .valueAxis = {Tr::tr("Summed time of the candidates"), Unit::seconds()}};
    ChartSeries bars{Kind::Bars};
    for (const JudgedOp* op : ops.first(std::min<size_t>(mostRows, ops.size()))) {
        bars.points.push_back({static_cast<double>(chart.rows.size()), op->tuningSeconds});
        chart.rows.push_back({rowLabelOf(*op, all), formatValue(op->tuningSeconds, Unit::seconds())});
        bars.texts.append(op->label() + u'\n' +
                          counted(std::ssize(op->op->candidates), Tr::tr("candidate"), Tr::tr("candidates")));
    }
    chart.series.push_back(std::move(bars));
    chart.subtitle = joinedCaption({Tr::tr("Without compile time, which is often longer"),
                                    shareShown(Tr::tr("the top %1 of %2"), chart.rows.size(), ops.size())});
    return chart;
}

} // namespace

Chart tuningChart(TuningChart kind, const TunedOps& ops, const JudgedOp* op, int mostRows)
{
    const std::vector<const JudgedOp*> costliest = timedOpsBy(ops, &JudgedOp::tuningSeconds);
    // A lone op has all the share, and one with a score may have no time.
    const JudgedOp* only = op ? op : ops.ops.size() == 1 ? &ops.ops.front() : nullptr;
    if (only && only->ranked.size() > 1 &&
        (kind == TuningChart::Shares || (kind == TuningChart::Candidates && !only->op->scoreName.isEmpty())))
        return candidatesChart(*only, mostRows);
    if (costliest.empty())
        return winsChart(ops);
    if (kind == TuningChart::Shares)
        return sharesChart(ops, mostRows);
    if (kind == TuningChart::Backends)
        return backendsChart(ops, mostRows);
    if (kind == TuningChart::TuningTime)
        return tuningTimeChart(ops, costliest, mostRows);
    const JudgedOp& chosen = op ? *op : *costliest.front();
    if (chosen.tuningSeconds == 0)
        return {.emptyText = Tr::tr("No candidate of this op was timed.")};
    return kind == TuningChart::Candidates ? candidatesChart(chosen, mostRows) : scratchChart(chosen);
}

} // namespace benchlens
