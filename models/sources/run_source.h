#pragma once

#include "base/cancellation.h"
#include "results/run.h"

namespace benchlens {

/// What is known of a run without its measurements.
struct RunHeader {
    QString key; ///< unique within its source: the origin's key, unless that is open twice
    QString name;
    QString path; ///< of its first file, or of whatever else holds it
    Name suite;
    Commit commit;
    std::optional<double> startTime;
};

/// Where a query gets its runs. It is used off the GUI thread, and may take its time.
class RunSource
{
public:
    virtual ~RunSource() = default;

    virtual std::vector<RunHeader> headers() const = 0;
    /// In the order of the keys. A key that it does not have is passed over.
    virtual Runs load(const QStringList& keys, const Cancellation& cancellation) const = 0;
};

} // namespace benchlens
