#pragma once

#include "analysis/events/triage.h"
#include "analysis/history/remarks.h"

#include <variant>

namespace benchlens {

/// Something that was said about a step or an event that is not found now.
struct Unmatched {
    QString commit;
    QString subject;
    QString text;
    std::variant<QString, FindingKey> key; ///< in the triage records, or in the remarks
};

/// All that people have said about what was found in a history.
struct Annotations {
    StepRemarks remarks;
    TriageRecords triage;

    bool isEmpty() const;
    void forget(const Unmatched& unmatched);
};

} // namespace benchlens
