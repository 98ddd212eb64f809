#include "query/first_questions.h"

#include "analysis/gate/expectation.h"

#include <QSet>

namespace benchlens {

FirstQuestions firstQuestionsOf(const std::vector<Side>& paths, const Runs& runs)
{
    FirstQuestions questions{sidesWhere(paths, &Run::isBenchmarkRun)};
    std::vector<Side>& sides = questions.compared;
    if (sides.size() == 1)
        sides = alternativesIn(sides.front());
    // Beside two sides, a folder of many commits is their history.
    if (sides.size() > 2)
        std::erase_if(sides, [](const Side& side) { return recordedCommitCount(side.runs) >= 3; });
    if (sides.size() > FirstQuestions::mostSides)
        questions.unusedSides = sides.size();
    if (sides.size() < 2 || questions.unusedSides > 0)
        sides.clear();

    QSet<const Run*> compared;
    for (const RunPtr& run : runsOf(sides))
        compared.insert(run.get());
    const Runs benchmarkRuns = runsWhere(runs, &Run::isBenchmarkRun);
    const Runs others = runsWhere(benchmarkRuns, [&](const Run& run) { return !compared.contains(&run); });
    questions.hasHistory = spansManyCommits(others) || (sides.size() > 2 && recordedCommitCount(benchmarkRuns) >= 3);
    return questions;
}

std::optional<ChangeAndHistory> changeBesideHistory(const std::vector<Side>& paths)
{
    if (paths.size() < 2)
        return {};
    Runs change;
    Runs history;
    for (const Side& path : sidesWhere(paths, &Run::isBenchmarkRun)) {
        const bool isHistory = recordedCommitCount(path.runs) > 0
                                   ? recordedCommitCount(path.runs) >= Expectation::fewestPoints
                                   : spansManyCommits(path.runs);
        std::ranges::copy(path.runs, std::back_inserter(isHistory ? history : change));
    }
    if (change.empty() || history.empty() || recordedCommitCount(change) > 1 || !haveSomethingInCommon(change, history))
        return {};
    return ChangeAndHistory{sideOf(change), sideOf(history)};
}

} // namespace benchlens
