#include "sources/newest_commits.h"

#include "base/text.h"

#include <ranges>

namespace benchlens {

qint64 resultsHeldInMemory()
{
    bool isSet = false;
    const int given = qEnvironmentVariableIntValue("BENCHLENS_RESULTS_IN_MEMORY", &isSet);
    return isSet ? given : 3'000'000;
}

std::vector<Problem> NewestCommits::notes(const QString& path) const
{
    if (keptCount == wholeCount)
        return {};
    return {{Problem::Kind::Warning, path,
             Tr::tr("only the newest %1 of its %2 are used")
                 .arg(asText(keptCount), counted(wholeCount, Tr::tr("commit"), Tr::tr("commits")))}};
}

NewestCommits newestCommitsOf(std::span<const RunStamp> runs, const HistoryExtent& extent)
{
    struct Measured {
        qint64 time;
        qint64 benchmarkCount = 0;
        bool isKept = false;
    };
    std::vector<Measured> commits;
    QHash<QString, size_t> places;
    for (const RunStamp& run : runs) {
        if (run.benchmarkCount == 0)
            continue;
        const qint64 time = run.time.value_or(0);
        if (!places.contains(run.commit)) {
            places.insert(run.commit, commits.size());
            commits.push_back({time});
        }
        Measured& commit = commits[places[run.commit]];
        commit = {std::min(commit.time, time), commit.benchmarkCount + run.benchmarkCount};
    }
    std::vector<Measured*> newestFirst;
    newestFirst.reserve(commits.size());
    for (Measured& commit : commits | std::views::reverse)
        newestFirst.push_back(&commit);
    std::ranges::stable_sort(newestFirst, std::greater(), &Measured::time);
    NewestCommits newest{.wholeCount = std::ssize(commits)};
    qint64 results = 0;
    for (Measured* commit : newestFirst) {
        results += commit->benchmarkCount;
        commit->isKept = extent.isWhole() || newest.keptCount < extent.commits || results <= extent.results;
        newest.keptCount += commit->isKept ? 1 : 0;
    }
    for (const RunStamp& run : runs)
        newest.keeps.push_back(run.benchmarkCount == 0 || commits[places[run.commit]].isKept);
    return newest;
}

RunStamp stampOf(const Run& run)
{
    const std::optional<double> time = run.commit.date ? run.commit.date : run.startTime;
    return {run.commitOrFolder(),
            time && std::abs(*time) < 1e15 ? std::optional(static_cast<qint64>(*time)) : std::nullopt,
            static_cast<int>(run.measurements.benchmarks().size()) + run.unreadBenchmarks};
}

} // namespace benchlens
