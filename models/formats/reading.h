#pragma once

#include "base/problem.h"
#include "results/run.h"

namespace benchlens {

/// What the user says of runs whose files do not record it.
struct RunLabels {
    QString commit;
    QString branch;
    QString variant;

    friend bool operator==(const RunLabels&, const RunLabels&) = default;
};

/// How much of a history is wanted: the newest `commits`, and more while they hold at most `results` of benchmarks.
struct HistoryExtent {
    int commits = 0;
    qint64 results = 0;
    /// Where a library has more results than this in that extent, it gives outlines of its runs; see Run::store.
    std::optional<qint64> mostResultsHeld;
    bool listsOthers = false; ///< a library also gives the runs beyond the extent, without their benchmarks

    bool isWhole() const { return commits == 0; }
    /// For a gate and for the window: all of most histories, and a bounded cost for any.
    static HistoryExtent usual() { return {200, 1'000'000}; }

    friend bool operator==(const HistoryExtent&, const HistoryExtent&) = default;
};

struct ReadOptions {
    QString kind; ///< read the file as this kind, whatever it looks like; empty to tell from the content
    TimeBasis timeBasis;
    QStringList columns; ///< for tables, each as ROLE=HEADER; see ColumnChoice
    RunLabels labels;
    HistoryExtent extent; ///< a library reads no more than that

    /// The kind and the labels that are given, each under the name of its option.
    std::vector<std::pair<QString, QString>> namedTexts() const
    {
        std::vector<std::pair<QString, QString>> all = {
            {"as", kind}, {"commit", labels.commit}, {"branch", labels.branch}, {"variant", labels.variant}};
        std::erase_if(all, [](const auto& each) { return each.second.isEmpty(); });
        return all;
    }

    friend bool operator==(const ReadOptions&, const ReadOptions&) = default;
};

struct TablePreview;

/// What one file gave.
struct Reading {
    /// How the run relates to others in its folder.
    enum class Role : std::uint8_t {
        Whole,
        Part,             ///< of the one run that its folder is, such as one benchmark or one op; see Reader::join
        ExecutionSummary, ///< says all that the parts beside it say
        PartOfTree,       ///< of the run at `tree`, which has one for each name in Origin::part
        Printout,         ///< rounded for a terminal, and left out where a better file holds the same
        Table             ///< likewise, but with more digits
    };

    std::vector<Run> runs;
    std::vector<Problem> problems;
    Role role = Role::Whole;
    QString tree;
    std::shared_ptr<const TablePreview> preview; ///< of a plain table, also one that could not be read
    /// No result file, or not plainly one, so it is passed over in a folder. For a user who named it, `problems` says
    /// why, or `runs` has what could be made of it.
    bool isForeign = false;
    bool isUnreadKind = false; ///< foreign, though it holds results, which is worth a note even in a folder
    bool isEmpty = false;      ///< the file has no bytes; `problems` says so
};

} // namespace benchlens
