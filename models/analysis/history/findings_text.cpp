#include "analysis/history/findings.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {

QString Finding::status() const
{
    switch (kind) {
    case Kind::Failing:
        return Tr::tr("failing");
    case Kind::Unconfirmed:
        return Tr::tr("unconfirmed");
    case Kind::Gone:
        return Tr::tr("gone");
    case Kind::Drift:
        return Tr::tr("drift");
    case Kind::Steady:
        return series->points.size() < 4 ? Tr::tr("too short") : Tr::tr("no step");
    case Kind::Step:
        break;
    }
    return lean() == Lean::Worse ? Tr::tr("worse") : lean() == Lean::Better ? Tr::tr("better") : Tr::tr("changed");
}

QString Finding::changeText() const
{
    if (kind == Kind::Steady || kind == Kind::Failing || kind == Kind::Gone)
        return {};
    const std::optional<double> ratio = ratioOf(before, after);
    return ratio ? formatChange(*ratio) : formatDifference(after - before, series->unit);
}

QString Finding::wholeChangeText() const
{
    Finding whole = *this;
    whole.before = start();
    return whole.changeText().isEmpty() ? status() : whole.changeText();
}

QString Finding::releasedNotes() const
{
    return kind == Kind::Failing ? notes().replace(series->failures.back().describe(), series->failures.back().cause)
                                 : notes();
}

QString Finding::notes() const
{
    QStringList parts = {remark.isDismissed ? Tr::tr("dismissed") : QString(), remark.note, closedAs, series->rule};
    if (step && step->revertedAt)
        parts.append(Tr::tr("reverted at %1").arg(history->commitOf(*series, *step->revertedAt).label()));
    else if (step && step->isRevert)
        parts.append(
            Tr::tr("undoes the step at %1")
                .arg(history->commitOf(*series, std::ranges::find(series->steps, step->index, &Step::revertedAt)->index)
                         .label()));
    if (const auto sum = step && step->climbStart != before ? ratioOf(step->climbStart, after) : std::nullopt)
        parts.append(Tr::tr("%1 with the small steps before it").arg(formatChange(*sum)));
    if (isFaint && isAlarming())
        parts.append(Tr::tr("may be noise"));
    if (step && !step->setupChange.isEmpty())
        parts.append(Tr::tr("set-up changed: %1").arg(step->setupChange));
    if (kind == Kind::Failing)
        parts.append(series->failures.back().describe());
    else if (kind == Kind::Steady && !series->failures.empty())
        parts.append(counted(std::ssize(series->failures), Tr::tr("failed run"), Tr::tr("failed runs")));
    parts.removeAll(QString());
    return parts.join("; ");
}

QString formatConfidence(double confidence)
{
    return QString::number(confidence * 100, 'f', 0) + u'%';
}

QString historySummary(const History& history)
{
    qint64 steps = 0;
    qint64 drifts = 0;
    for (const Series& series : history.series) {
        steps += std::ssize(series.steps);
        drifts += series.drift.has_value();
    }
    qint64 presubmits = 0;
    for (const TimelineCommit& commit : history.timeline.commits)
        presubmits += std::ranges::count_if(commit.runs, &Run::isPresubmit);
    const QString apart = presubmits == 0 ? QString()
                                          : "; " + counted(presubmits, Tr::tr("presubmit run set apart"),
                                                           Tr::tr("presubmit runs set apart"));
    const QString variants =
        history.variants.isEmpty()
            ? QString()
            : "; " + Tr::tr("variants by %1: %2").arg(history.variantBasis.join(", "), listed(history.variants, 6));
    const QString found = counted(steps, Tr::tr("step"), Tr::tr("steps"));
    return Tr::tr("%1 in %2; %3")
        .arg(drifts == 0 ? found : Tr::tr("%1 and %2").arg(found, counted(drifts, Tr::tr("drift"), Tr::tr("drifts"))),
             counted(std::ssize(history.series), Tr::tr("series"), Tr::tr("series")),
             history.timeline.describe() + apart + variants);
}

} // namespace benchlens
