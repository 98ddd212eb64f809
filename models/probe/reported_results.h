#pragma once

#include "formats/reading.h"
#include "probe/process.h"
#include "sources/files/file_listing.h"

namespace benchlens {

/// Finds what one execution of a command reported.
class ReportedResults
{
public:
    /// Before the command starts. `folder` is the one that it was hooked up to.
    ReportedResults(const Launch& launch, QString folder);

    /// From the folder, from the path that the user named, or else from what the command printed. None if it reported
    /// nothing. Throws ProbeError for results that cannot be used.
    Runs collect(const Finished& finished) const;

private:
    Listing freshFiles() const;

    ReadOptions m_options;
    QString m_folder;
    QString m_named;
    QHash<QString, FileStamp> m_stampsBefore; ///< of what lay at the named path
};

/// All the runs' benchmarks as those of one run. Where some are of `suite`, the others are left out.
Measurements joinedMeasurements(const Runs& reported, Name suite);

} // namespace benchlens
