#include "query/first_questions.h"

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

} // namespace benchlens
