#pragma once

#include "probe/bisection.h"
#include "probe/commit_range.h"
#include "probe/job.h"

#include <QVariantMap>

namespace benchlens {

using AnyJob = std::variant<ProbeJob, BisectJob, CommitsJob>;

/// A probe job as a user fills it in: texts and numbers by name, as the dialog shows and saves them.
using JobForm = QVariantMap;

enum class JobKind : std::uint8_t { Measure, Bisect, Commits };

/// What a job that measures compares: "nothing", "baseline", "sides", "sweep" or "revisions".
QString comparedIn(const JobForm& form);

/// Throws ProbeError, naming what is wrong. A job that measures gets a new folder below the form's. One for a range of
/// commits takes the form's own, so that it can go on where it stopped.
AnyJob jobOf(JobKind kind, const JobForm& form);

/// What the job will do, in a sentence.
QString planOf(JobKind kind, const JobForm& form);

/// By name.
QMap<QString, JobForm> savedJobs();
/// An empty form removes the job.
void saveJob(const QString& name, const JobForm& form);

} // namespace benchlens
