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
    /// Set where the remark was made while less, or more, was known of the machine.
    std::optional<QMap<QString, QString>> formerSetup;

    FindingKey key() const;
    Lean lean() const { return leanOf(before, after, series->direction); }
    /// A failure or a worsening beyond the threshold, which nobody has undone or dismissed.
    bool isAlarming() const;
    bool tripsCheck() const;

    /// "worse", "drift", "steady"...
    QString status() const;
    QString changeText() const;
    /// Reverts, changes of set-up, the cause of a failure and the user's note.
    QString notes() const;
};

/// The worst and most recent first. A series with nothing else to say is steady.
std::vector<Finding> findingsOf(const History& history, const StepRemarks& remarks = {});

/// "87%".
QString formatConfidence(double confidence);

/// "3 steps and 1 drift in 20 series; 108 commits, in order of commit date".
QString historySummary(const History& history);

} // namespace benchlens
