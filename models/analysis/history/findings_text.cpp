#include "analysis/history/findings.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {

QString Finding::status() const
{
    switch (kind) {
    case Kind::Failing:
        return phrase("failing");
    case Kind::Unconfirmed:
        return phrase("unconfirmed");
    case Kind::Gone:
        return phrase("gone");
    case Kind::Drift:
        return phrase("drift");
    case Kind::Steady:
        return series->points.size() < 4 ? phrase("too short") : phrase("no step");
    case Kind::Step:
        break;
    }
    return lean() == Lean::Worse ? phrase("worse") : lean() == Lean::Better ? phrase("better") : phrase("changed");
}

QString Finding::changeText() const
{
    if (kind == Kind::Steady || kind == Kind::Failing || kind == Kind::Gone)
        return {};
    const std::optional<double> ratio = ratioOf(before, after);
    return ratio ? formatChange(*ratio) : formatDifference(after - before, series->unit);
}

QString Finding::notes() const
{
    QStringList parts = {remark.isDismissed ? phrase("dismissed") : QString(), remark.note};
    if (step && step->revertedAt)
        parts.append(phrase("reverted at %1", history->commitOf(*series, *step->revertedAt).label()));
    else if (step && step->isRevert)
        parts.append(phrase("a revert"));
    if (step && !step->setupChange.isEmpty())
        parts.append(phrase("set-up changed: %1", step->setupChange));
    if (kind == Kind::Failing)
        parts.append(series->failures.back().cause);
    else if (kind == Kind::Steady && !series->failures.empty())
        parts.append(counted(std::ssize(series->failures), "failed run", "failed runs"));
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
    const QString apart =
        presubmits == 0 ? QString() : "; " + counted(presubmits, "presubmit run set apart", "presubmit runs set apart");
    const QString found = counted(steps, "step", "steps");
    return phrase("%1 in %2; %3", drifts == 0 ? found : phrase("%1 and %2", found, counted(drifts, "drift", "drifts")),
                  counted(std::ssize(history.series), "series", "series"), history.timeline.describe() + apart);
}

} // namespace benchlens
