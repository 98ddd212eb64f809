#pragma once

#include "probe/job_form.h"

#include <QDateTime>

namespace benchlens {

/// A job that was started in the window. Finished ones are kept in the settings, to be opened or repeated later.
struct JobRecord {
    enum class State : std::uint8_t { Waiting, Running, Done };

    JobKind kind = JobKind::Measure;
    JobForm form;
    QString title;
    QString folder; ///< of its results; empty for a bisection
    QDateTime started;
    State state = State::Waiting;
    std::optional<Failure> failure;
    QString outcome;
    bool lacksSecrets = false; ///< they were masked when it was kept, so it cannot be repeated as it is
};

/// The oldest first.
std::vector<JobRecord> finishedJobs();
/// Only the newest few are kept.
void keepFinishedJob(const JobRecord& job);

} // namespace benchlens
