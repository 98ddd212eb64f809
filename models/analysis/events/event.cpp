#include "analysis/events/event.h"

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

using Standing = Event::Standing;

/// A machine that is used now and then is not retired by a short pause.
bool isRetired(const Finding& finding)
{
    constexpr int usualPauses = 8;
    const HistoryPoints& points = finding.series->points;
    const int lastSeen = finding.step || finding.kind == Finding::Kind::Drift ? points.back().commit : finding.commit;
    const int pause = finding.track().firstRecent - lastSeen;
    if (pause <= 0 || finding.kind == Finding::Kind::Failing)
        return false;
    const auto count = std::ssize(points);
    return count < 2 ||
           pause * (count - 1) > qint64{usualPauses} * (points.back().commit - points.front().commit - count + 1);
}

constexpr int shortSpell = 20;

/// Whether the level soon went back from where `first` took it. So few points give only a rough level.
bool isPassing(const Step& first, const Step& second, double threshold)
{
    const std::optional<double> size = ratioOf(first.before, first.after);
    const double leeway = std::max(threshold, std::expm1(std::abs(std::log(size.value_or(1))) / 4));
    const bool goesBack = (first.after > first.before) != (second.after > second.before);
    return second.index - first.index <= shortSpell && goesBack &&
           (second.isRevert || !differBeyond(first.before, second.after, leeway));
}

/// Whether it ends a spell at another level. The loss of a lasting gain is a regression like any other.
bool endsShortSpell(const Finding& finding)
{
    const Step* step = finding.step;
    if (!step || step == finding.series->steps.data())
        return false;
    return finding.lean() == Lean::Worse ? isPassing(*std::prev(step), *step, finding.series->threshold)
                                         : step->isRevert;
}

bool beginsPassingGain(const Finding& finding)
{
    const Step* step = finding.step;
    return step && step != &finding.series->steps.back() && finding.lean() == Lean::Better &&
           isPassing(*step, *std::next(step), finding.series->threshold);
}

Standing standingOf(const Finding& finding)
{
    if (finding.series->isMuted)
        return Standing::Muted;
    if (finding.isSilenced())
        return Standing::Triaged;
    if (finding.tripsCheck())
        return Standing::Open;
    if ((finding.step && finding.step->revertedAt) || endsShortSpell(finding) || beginsPassingGain(finding))
        return Standing::Undone;
    return isRetired(finding) ? Standing::Retired : finding.isRegression() ? Standing::Open : Standing::Improved;
}

bool isWorse(const Finding& finding)
{
    return finding.kind != Finding::Kind::Gone &&
           (finding.kind == Finding::Kind::Failing || finding.lean() == Lean::Worse);
}

} // namespace

QString Event::kindKey() const
{
    constexpr std::array keys = {"failing", "step", "unconfirmed", "drift", "gone"};
    return keys.at(static_cast<size_t>(kind));
}

QString Event::id() const
{
    if (kind == Finding::Kind::Step)
        return suspect().label();
    return kindKey() + u'-' + (kind == Finding::Kind::Drift ? families().front() : suspect().label());
}

QString Event::suspects() const
{
    const std::vector<TimelineCommit>& commits = history().timeline.commits;
    return lastGood < 0 ? commits[firstBad].label() : commits[lastGood].label() + ".." + commits[firstBad].label();
}

int Event::suspectCount() const
{
    const auto suspected = std::span(history().timeline.commits).subspan(lastGood + 1, firstBad - lastGood);
    return static_cast<int>(std::ranges::count_if(suspected, &TimelineCommit::formsSteps));
}

qsizetype Event::benchmarkCount(Lean lean) const
{
    QSet<std::pair<Name, Name>> names;
    for (const Finding& finding : findings) {
        if ((isWorse(finding) ? Lean::Worse : kind == Finding::Kind::Gone ? Lean::Neither : finding.lean()) == lean)
            names.insert({finding.track().suite, finding.series->benchmark});
    }
    return names.size();
}

qsizetype Event::stillWorseCount() const
{
    QSet<std::pair<Name, Name>> names;
    for (const Finding& finding : findings) {
        if (finding.isRegression() && (finding.tripsCheck() || !endsShortSpell(finding)))
            names.insert({finding.track().suite, finding.series->benchmark});
    }
    return names.size();
}

double Event::worsening() const
{
    double worst = 1;
    for (const Finding& finding : findings) {
        const double ratio = ratioOf(finding.start(), finding.after).value_or(1);
        if (finding.isRegression() && !finding.series->isMuted)
            worst = std::max({worst, ratio, 1 / ratio});
    }
    return worst - 1;
}

QStringList Event::benchmarks() const
{
    QStringList names;
    for (const Finding& finding : findings)
        names.append(finding.series->benchmark.text());
    names.removeDuplicates();
    return names;
}

QStringList Event::families() const
{
    QStringList stems = benchmarks();
    std::ranges::transform(stems, stems.begin(), stemOf);
    stems.removeDuplicates();
    return stems;
}

bool Event::hasRecovered() const
{
    const auto stands = [](const Finding& each) { return each.isRegression() && !isRetired(each); };
    const auto cameBack = [](const Finding& each) { return isWorse(each) && each.step && each.step->revertedAt; };
    return std::ranges::any_of(findings, cameBack) && std::ranges::none_of(findings, stands);
}

bool Event::tripsCheck() const
{
    return std::ranges::any_of(findings, &Finding::tripsCheck);
}

QString keyOf(Cause cause)
{
    constexpr std::array keys = {"unknown", "code", "setup", "machine"};
    return keys.at(static_cast<size_t>(cause));
}

QString keyOf(Standing standing)
{
    constexpr std::array keys = {"open", "improved", "triaged", "undone", "retired", "muted"};
    return keys.at(static_cast<size_t>(standing));
}

void settle(Event& event)
{
    std::ranges::stable_sort(event.findings, {}, [](const Finding& finding) {
        // A dismissed regression says more of its event than an improvement beside it.
        const Standing own = standingOf(finding);
        const Standing rank = own == Standing::Triaged && isWorse(finding) ? Standing::Improved : own;
        return std::tuple(rank, !isWorse(finding),
                          -std::abs(std::log(ratioOf(finding.start(), finding.after).value_or(10))));
    });
    event.standing = event.triage.isClosed() ? Standing::Triaged : standingOf(event.findings.front());
    // Whoever is on it must see it, until they close it.
    if (event.triage.state == TriageState::Investigating)
        event.standing = Standing::Open;
}

} // namespace benchlens
