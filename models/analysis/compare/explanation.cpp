#include "analysis/compare/explanation.h"

#include "analysis/compare/judgement.h"
#include "base/text.h"

namespace benchlens {
namespace {

QString thresholdText(const ComparisonRow& row)
{
    return QString::number(row.threshold * 100) + u'%';
}

QString nameOf(Basis basis)
{
    return basis == Basis::Runs ? Tr::tr("runs") : basis == Basis::Processes ? Tr::tr("processes") : Tr::tr("samples");
}

QString evidenceText(const ComparisonRow& row)
{
    if (row.test == Test::Constant)
        return Tr::tr("Each side gave one value every time, so no test is needed.");
    if (row.verdict == Verdict::Unsure && row.isContradicted)
        return Tr::tr("The test finds a shift the other way, so the samples are probably skewed or of two kinds.");
    if (row.test == Test::History) {
        return Tr::tr("In the history, single runs stray by about %1%. Against that noise the p-value is %2, "
                      "corrected for %3; a verdict needs at most 0.05.")
            .arg(QString::number(row.pastNoise * 100, 'f', 1), formatProbability(*row.q),
                 counted(row.testedRows, Tr::tr("row"), Tr::tr("rows")));
    }
    if (!row.q) {
        const bool isSingle = row.testedCount(row.base) == 1 && row.testedCount(row.other) == 1;
        return isSingle ? Tr::tr("One sample a side says nothing about the noise.")
                        : Tr::tr("The files hold too little to test the difference.");
    }
    const QString test = row.test == Test::Rank ? Tr::tr("The rank test") : Tr::tr("Welch's test");
    const bool hasAggregates = !row.base.summaries.empty() || !row.other.summaries.empty();
    const QString what = hasAggregates && row.basis == Basis::Samples
                             ? Tr::tr("samples, known by their mean and deviation,")
                             : nameOf(row.basis);
    return Tr::tr("%1 on %2 and %3 %4 gives a p-value of %5, corrected for %6; a verdict needs at most 0.05.")
        .arg(test, asText(row.testedCount(row.base)), asText(row.testedCount(row.other)), what,
             formatProbability(*row.q), counted(row.testedRows, Tr::tr("row"), Tr::tr("rows")));
}

QString remedyText(const ComparisonRow& row)
{
    const std::optional<int> needed = samplesToSettle(row);
    const int have = std::min(row.testedCount(row.base), row.testedCount(row.other));
    if (!needed || *needed <= have)
        return Tr::tr("The noise is too large for more samples to settle it soon: quieten the machine.");
    return Tr::tr("About %1 %2 a side (%3 more) would settle it, if the difference holds.")
        .arg(asText(*needed), nameOf(row.basis), asText(*needed - have));
}

QString failureText(const ComparisonRow& row)
{
    if (!row.error.isEmpty())
        return Tr::tr("The other side reports an error: %1").arg(row.error);
    const QString text = Tr::tr("The other side has a value that is out of bounds: it must be %1.")
                             .arg(row.other.bounds.describe(row.unit));
    return row.base.outOfBounds ? text + u' ' + Tr::tr("The base was out of bounds too.") : text;
}

QString oneSidedText(const ComparisonRow& row)
{
    const QString text =
        row.verdict == Verdict::Added
            ? Tr::tr("Only the other side has a value.")
            : Tr::tr("Only the base has a value: the benchmark was removed, renamed or skipped, or it crashed.");
    return row.absence.isEmpty() ? text : text + u' ' + row.absence;
}

/// The change decides the notation of its interval.
QString inNotationOf(const ComparisonRow& row, double ratio)
{
    if (needsFactor(row.ratio.value_or(1)))
        return formatFactor(ratio);
    return needsFactor(ratio) ? QString::asprintf(ratio > 1 ? "%+.0f%%" : "%+.2f%%", (ratio - 1) * 100)
                              : formatChange(ratio);
}

/// Whether an unsure row hints at its direction.
bool leans(const ComparisonRow& row)
{
    constexpr double weakestHint = 0.2;
    return row.lean() != Lean::Neither && row.q.value_or(0) <= weakestHint;
}

QString unsureRemark(const ComparisonRow& row)
{
    if (row.isContradicted)
        return Tr::tr("test and medians disagree");
    if (tripsThoughUnsure(row))
        return row.base.count == 1 && row.other.count == 1 ? Tr::tr("worse; 1 sample each")
                                                           : Tr::tr("worse in every sample");
    if (!leans(row))
        return {};
    return row.lean() == Lean::Worse ? Tr::tr("leans worse") : Tr::tr("leans better");
}

QString sameText(const ComparisonRow& row)
{
    const QString text =
        Tr::tr("The change of %1 is within the threshold of %2.").arg(changeText(row), thresholdText(row));
    if (row.mayHideChange())
        return text + u' ' +
               Tr::tr("The interval (%1) reaches beyond it, so a larger change is not ruled out.")
                   .arg(intervalText(row));
    return row.interval ? text : text + u' ' + Tr::tr("The samples are too few to rule out a larger change.");
}

} // namespace

QString changeText(const ComparisonRow& row)
{
    if (row.ratio)
        return formatChange(*row.ratio);
    return row.isMatched() ? formatDifference(row.other.value() - row.base.value(), row.unit) : QString();
}

QString intervalText(const ComparisonRow& row)
{
    if (!row.interval)
        return {};
    if (row.interval->high > 1e4 * row.interval->low)
        return Tr::tr("too wide to mean anything");
    return Tr::tr("%1 to %2").arg(inNotationOf(row, row.interval->low), inNotationOf(row, row.interval->high));
}

QString remarkOn(const ComparisonRow& row)
{
    if (row.verdict == Verdict::Failed)
        return row.error.isEmpty() ? Tr::tr("out of bounds: must be %1").arg(row.other.bounds.describe(row.unit))
                                   : row.error;
    if (const int odd = row.base.notFiniteCount + row.other.notFiniteCount; odd > 0)
        return Tr::tr("%1 of %2 samples are not finite").arg(asText(odd), asText(row.base.count + row.other.count));
    if (row.verdict == Verdict::Unsure)
        return unsureRemark(row);
    if (row.verdict == Verdict::Same || !row.isMatched())
        return row.mayHideChange() ? Tr::tr("wide interval") : row.absence;
    if (row.test == Test::History)
        return Tr::tr("judged by the history's noise");
    return row.test == Test::Constant ? Tr::tr("constant on each side") : QString();
}

QString releasedRemarkOn(const ComparisonRow& row)
{
    static const QList<std::pair<const char*, const char*>> earlierWords = {
        {"worse; 1 sample each", "worse in every sample"}, {"judged by the history's noise", "by past noise"}};
    if (row.verdict == Verdict::Failed && row.error.isEmpty())
        return "out of bounds: " + row.other.bounds.describe(row.unit);
    QString remark = remarkOn(row);
    for (const auto& [now, earlier] : earlierWords)
        remark = remark == Tr::tr(now) ? earlier : remark;
    return remark;
}

QString verdictText(const ComparisonRow& row)
{
    return Tr::tr(verdictKey(row.shownVerdict()));
}

QString explanationOf(const ComparisonRow& row)
{
    if (row.verdict == Verdict::Failed)
        return failureText(row);
    if (!row.isMatched())
        return oneSidedText(row);
    if (row.verdict == Verdict::Same)
        return sameText(row);
    QStringList sentences = {
        Tr::tr("The change of %1 is beyond the threshold of %2.").arg(changeText(row), thresholdText(row)),
        evidenceText(row)};
    if (tripsThoughUnsure(row))
        sentences.append(
            row.base.count == 1 && row.other.count == 1
                ? Tr::tr("Still, it is worse by more than the threshold, so it would fail a check.")
                : Tr::tr("Still, every sample is worse than every base sample, so it would fail a check."));
    else if (row.verdict == Verdict::Unsure && !row.isContradicted && leans(row))
        sentences.append(
            row.q ? Tr::tr(
                        "The note says that it leans one way, since the p-value is at most 0.2: a hint, not a verdict.")
                  : Tr::tr("The note says which way it leans: a hint, not a verdict."));
    if (row.verdict == Verdict::Unsure && !row.isContradicted)
        sentences.append(remedyText(row));
    if (row.direction == Direction::Unknown)
        sentences.append(
            Tr::tr("Whether %1 is better lower or higher is not known; you can set it.").arg(row.metric.text()));
    return sentences.join(u' ');
}

QString verdictSummary(const ComparisonRows& rows)
{
    QStringList parts;
    for (const auto& [verdict, count] : countVerdicts(rows))
        parts.append(counted(count, Tr::tr(verdictKey(verdict)), Tr::tr(verdictKey(verdict))));
    return parts.isEmpty() ? Tr::tr("no rows") : parts.join(", ");
}

QString meanSummary(const ComparisonRows& rows)
{
    QStringList parts;
    for (const GeometricMean& mean : geometricMeans(rows)) {
        if (mean.rowCount > 1)
            parts.append(Tr::tr("%1 (%2)").arg(formatChange(mean.ratio), mean.metric.text()));
    }
    return parts.isEmpty() ? QString() : Tr::tr("geomean %1").arg(listed(parts));
}

QString hiddenFailureNotice(const ComparisonRows& failures)
{
    QStringList names;
    for (const ComparisonRow* row : failures)
        names.append(Tr::tr("%1 of %2").arg(row->metric.text(), row->label()));
    return names.isEmpty() ? QString() : Tr::tr("Failed in a metric that is not shown: %1.").arg(listed(names));
}

QString hiddenFailureCount(size_t count)
{
    return count == 0 ? QString() : Tr::tr("%1 failed in other metrics").arg(count);
}

} // namespace benchlens
