#pragma once

#include "analysis/history/history.h"
#include "analysis/history/remarks.h"

namespace benchlens {

/// One thing that there is to say about a series. It points into a History, which must outlive it.
struct Finding {
    enum class Kind : std::uint8_t { Failing, Step, Unconfirmed, Drift, Gone, Steady };

    const History* history = nullptr;
    const Series* series = nullptr;
    Kind kind = Kind::Steady;
    const Step* step = nullptr;
    int commit = -1;
    double before = notANumber;
    double after = notANumber;
    StepRemark remark;
    /// Set where the remark was made under another name, machine class or commit.
    std::optional<FindingKey> remarkKey;
    QString closedAs;     ///< the state of its event, where that needs no more attention
    bool isFaint = false; ///< a step that noise could explain, and that no others bear out

    FindingKey key() const;
    const Track& track() const { return history->trackOf(*series); }
    Lean lean() const { return leanOf(before, after, series->direction); }
    /// Where the change began, with any small steps that lead up to it.
    double start() const { return step ? step->climbStart : before; }
    bool isBeyondThreshold() const { return differBeyond(start(), after, series->threshold); }
    bool isSilenced() const { return remark.isDismissed || series->isMuted || !closedAs.isEmpty(); }
    /// A failure or a worsening beyond the threshold that was not undone.
    bool isRegression() const;
    bool isAlarming() const { return isRegression() && !isSilenced(); }
    bool tripsCheck() const;
    /// The suspects are the commits after the first of these, up to the second. The first may be -1.
    int lastGood() const;
    int firstBad() const;

    /// "worse", "drift", "steady"...
    QString status() const;
    QString changeText() const;
    /// From start(); the status where there is no change to give.
    QString wholeChangeText() const;
    /// Reverts, changes of set-up, the cause of a failure and the user's note.
    QString notes() const;
    /// For JSON and CSV, whose values scripts may match.
    QString releasedNotes() const;
};

/// In the order of the series. One with nothing else to say is steady.
std::vector<Finding> findingsOf(const History& history);

/// The worst and most recent first.
void sortByUrgency(std::vector<Finding>& findings);

/// "87%".
QString formatConfidence(double confidence);

/// "3 steps and 1 drift in 20 series; 108 commits, in order of commit date".
QString historySummary(const History& history);

} // namespace benchlens
