#pragma once

#include "analysis/compare/selection.h"
#include "analysis/gate/expectation.h"
#include "analysis/gate/placement.h"

/// Judges the runs of a change against a history.
namespace benchlens {

/// The commit of a history that a change is judged at.
struct Baseline {
    int commit = 0;
    QString mergeBase; ///< empty without a repository
    /// By place on the timeline: how many commits lie between it and the change's base. Without a repository, only
    /// measured commits count.
    std::vector<int> distances;
};

struct GateChoices {
    int runs = 3;    ///< that must agree
    QString variant; ///< of the change, where its runs do not tell
    Allowances allowed;
};

/// All that a gate judges by.
struct GateCase {
    HistoryPtr history;
    Baseline baseline;
    std::vector<PlacedRun> runs; ///< the oldest first
    GateChoices choices;
    RowFilter filter;
    BenchmarkRules rules;
    QSet<const Series*> acceptedFailures; ///< by triage
    QSet<const Series*> acceptedChanges;  ///< at the change's own commit
    std::vector<Notice> notices;
};

/// In the order in which rows are listed.
enum class GateVerdict : std::uint8_t { Failed, Worse, Removed, Suspect, Better, Unjudged, Added, Same };

/// In rising order of weight.
enum class CheckOutcome : std::uint8_t { Pass, Rerun, Fail, Unjudged };

/// As JSON gives them.
const char* keyOf(GateVerdict verdict);
const char* keyOf(CheckOutcome outcome);

/// One run's value. Runs on different machine classes have different series.
struct Observation {
    double value = 0;
    const Series* series = nullptr;
    std::optional<Band> band; ///< none: it could not be judged
    /// Set if it ran in turns with the base; `value` is then the level times their ratio.
    std::optional<double> measured;

    Lean lean() const;
};

struct GateRow {
    Name suite;
    QString variant;
    Name benchmark;
    Name metric;
    Unit unit;
    std::vector<Observation> observations; ///< only the judged ones, if there are any
    const Series* series = nullptr;        ///< this and the next are those of the first
    std::optional<Band> band;
    std::optional<double> ratio; ///< to the level: the median over the runs
    GateVerdict verdict = GateVerdict::Same;
    QString cause;  ///< of a failure, or of there being no verdict
    QString excuse; ///< why it does not count

    /// The level as the runs have moved it, or without one their median; NaN without any run.
    double value() const;
    bool isJudged() const { return band && !observations.empty(); }
    bool fails() const { return verdict <= GateVerdict::Removed && excuse.isEmpty(); }
    bool needsRerun() const { return verdict == GateVerdict::Suspect && excuse.isEmpty(); }
};

struct Gate {
    GateCase given;
    std::vector<GateRow> rows; ///< the worst first
    CheckOutcome outcome = CheckOutcome::Pass;
    QString obstacle; ///< why the outcome is Unjudged
};

using GatePtr = std::shared_ptr<const Gate>;

Gate judgeChange(GateCase given);

/// Matches just these benchmarks, as a POSIX, Python or Perl regular expression. Empty for none.
QString filterFor(const QStringList& benchmarks);
/// For the rows that need another run.
QString rerunFilter(const Gate& gate);

} // namespace benchlens
