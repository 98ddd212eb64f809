#include "analysis/compare/explanation.h"

#include "analysis/compare/judgement.h"
#include "base/text.h"

namespace benchlens {
namespace {

QString thresholdText(const ComparisonRow& row)
{
    return QString::number(row.threshold * 100) + u'%';
}

/// How many values the tests had of a side.
int testedCount(const ComparisonRow& row, const Pool& pool)
{
    return row.usesRunMedians ? static_cast<int>(pool.runMedians.size()) : pool.count;
}

QString evidenceText(const ComparisonRow& row)
{
    if (row.test == Test::Constant)
        return phrase("Each side gave one value every time, so no test is needed.");
    if (row.verdict == Verdict::Unsure && row.isContradicted)
        return phrase("The test finds a shift the other way, so the samples are probably skewed or of two kinds.");
    if (row.test == Test::History) {
        return phrase("In the history, single runs stray by about %1%. Against that noise the change gives %2, "
                      "corrected for %3; a verdict needs at most 0.05.",
                      QString::number(row.pastNoise * 100, 'f', 1), formatProbability(*row.q),
                      counted(row.testedRows, "row", "rows"));
    }
    if (!row.q) {
        const bool isSingle = row.base.count == 1 && row.other.count == 1;
        return isSingle ? phrase("One sample a side says nothing about the noise.")
                        : phrase("The files hold too little to test the difference.");
    }
    const QString test = row.test == Test::Rank ? phrase("The rank test") : phrase("Welch's test");
    const bool hasAggregates = !row.base.summaries.empty() || !row.other.summaries.empty();
    const QString what = row.usesRunMedians ? phrase("runs")
                         : hasAggregates    ? phrase("samples, known by their mean and deviation,")
                                            : phrase("samples");
    return phrase("%1 on %2 and %3 %4 gives %5, corrected for %6; a verdict needs at most 0.05.", test,
                  testedCount(row, row.base), testedCount(row, row.other), what, formatProbability(*row.q),
                  counted(row.testedRows, "row", "rows"));
}

QString remedyText(const ComparisonRow& row)
{
    const std::optional<int> needed = samplesToSettle(row);
    const int have = std::min(testedCount(row, row.base), testedCount(row, row.other));
    if (!needed || *needed <= have)
        return phrase("The noise is too large for more samples to settle it soon: quieten the machine.");
    const QString what = row.usesRunMedians ? phrase("runs") : phrase("samples");
    return phrase("About %1 %2 a side (%3 more) would settle it, if the difference holds.", *needed, what,
                  *needed - have);
}

QString failureText(const ComparisonRow& row)
{
    if (!row.error.isEmpty())
        return phrase("The other side reports an error: %1", row.error);
    const QString text =
        phrase("The other side has a value outside its bounds (%1).", row.other.bounds.describe(row.unit));
    return row.base.outOfBounds ? text + u' ' + phrase("The base was out of bounds too.") : text;
}

QString oneSidedText(const ComparisonRow& row)
{
    const QString text =
        row.verdict == Verdict::Added
            ? phrase("Only the other side has a value.")
            : phrase("Only the base has a value: the benchmark was removed, renamed or skipped, or it crashed.");
    return row.absence.isEmpty() ? text : text + u' ' + row.absence;
}

QString sameText(const ComparisonRow& row)
{
    const QString text = phrase("The change of %1 is within the threshold of %2.", changeText(row), thresholdText(row));
    if (row.mayHideChange())
        return text + u' ' +
               phrase("The interval (%1) reaches beyond it, so a larger change is not ruled out.", intervalText(row));
    return row.interval ? text : text + u' ' + phrase("The samples are too few to rule out a larger change.");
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
    const auto [low, high] = *row.interval;
    if (high > 1e4 * low)
        return phrase("too wide to mean anything");
    return phrase("%1 to %2", high >= 10 ? formatValue(low, Unit::none()) + u'×' : formatChange(low),
                  formatChange(high));
}

QString remarkOn(const ComparisonRow& row)
{
    if (row.verdict == Verdict::Failed)
        return row.error.isEmpty() ? phrase("out of bounds: %1", row.other.bounds.describe(row.unit)) : row.error;
    if (const int odd = row.base.notFiniteCount + row.other.notFiniteCount; odd > 0)
        return phrase("%1 of %2 samples are not finite", odd, row.base.count + row.other.count);
    if (row.verdict == Verdict::Unsure && row.isContradicted)
        return phrase("test and medians disagree");
    if (row.verdict == Verdict::Unsure) {
        const Lean lean = row.lean();
        return isWorseInEverySample(row) ? phrase("worse in every sample")
               : lean == Lean::Neither   ? QString()
               : lean == Lean::Worse     ? phrase("leans worse")
                                         : phrase("leans better");
    }
    if (row.verdict == Verdict::Same || !row.isMatched())
        return row.mayHideChange() ? phrase("wide interval") : row.absence;
    if (row.test == Test::History)
        return phrase("by past noise");
    // Such a verdict would look at odds with the p beside it.
    if (row.p.value_or(1) <= significanceLevel)
        return {};
    return row.test == Test::Constant ? phrase("constant on each side")
                                      : phrase("by Welch's test, at %1", formatProbability(row.q.value_or(1)));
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
        phrase("The change of %1 is beyond the threshold of %2.", changeText(row), thresholdText(row)),
        evidenceText(row)};
    if (row.verdict == Verdict::Unsure && isWorseInEverySample(row))
        sentences.append(phrase("Still, every sample is worse than every base sample, which trips a check."));
    if (row.verdict == Verdict::Unsure && !row.isContradicted)
        sentences.append(remedyText(row));
    if (row.direction == Direction::Unknown)
        sentences.append(phrase("Whether %1 is better lower or higher is not known; you can set it.", row.metric));
    return sentences.join(u' ');
}

QString verdictSummary(const ComparisonRows& rows)
{
    QStringList parts;
    for (const auto& [verdict, count] : countVerdicts(rows))
        parts.append(counted(count, verdictKey(verdict), verdictKey(verdict)));
    return parts.isEmpty() ? phrase("no rows") : parts.join(", ");
}

QString meanSummary(const ComparisonRows& rows)
{
    QStringList parts;
    for (const GeometricMean& mean : geometricMeans(rows)) {
        if (mean.rowCount > 1)
            parts.append(phrase("%1 (%2)", formatChange(mean.ratio), mean.metric));
    }
    return parts.isEmpty() ? QString() : phrase("geomean %1", listed(parts));
}

QString hiddenFailureNotice(const ComparisonRows& failures)
{
    QStringList names;
    for (const ComparisonRow* row : failures)
        names.append(phrase("%1 of %2", row->metric, row->label()));
    return names.isEmpty() ? QString() : phrase("Failed in a metric that is not shown: %1.", listed(names));
}

QString hiddenFailureCount(size_t count)
{
    return count == 0 ? QString() : phrase("%1 failed in other metrics", count);
}

} // namespace benchlens
