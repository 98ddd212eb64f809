#pragma once

#include <QMap>
#include <QString>

namespace benchlens {

/// What tells a series from all others, however it is labelled.
struct SeriesKey {
    QString suite;
    QString benchmark;
    QString metric;
    QMap<QString, QString> setup; ///< the facts of its machine class, and the setting that series are split by

    /// In `setup`: workspaces of format 1 knew a machine only by its label.
    static constexpr const char* labelKey = "label";
};

/// Stays the same as more runs arrive.
struct FindingKey {
    SeriesKey series;
    QString place; ///< a commit's id, "drift" or "steady"

    /// All of it as one text, which is equal only for equal keys.
    QString text() const;
    friend bool operator<(const FindingKey& left, const FindingKey& right) { return left.text() < right.text(); }
};

/// What the user has said about a finding.
struct StepRemark {
    bool isDismissed = false;
    QString note;

    bool isEmpty() const { return !isDismissed && note.isEmpty(); }
};

using StepRemarks = QMap<FindingKey, StepRemark>;

} // namespace benchlens
