#pragma once

#include "probe/bisection.h"
#include "probe/commit_range.h"
#include "probe/job.h"

#include <QVariantMap>

namespace benchlens {

using AnyJob = std::variant<ProbeJob, BisectJob, CommitsJob>;

/// A probe job as a user fills it in: texts and numbers by name, as the dialog shows and saves them.
using JobForm = QVariantMap;

/// These throw ProbeError, naming what is wrong. Results go into a new folder below the form's.
ProbeJob probeJobOf(const JobForm& form);
/// What a job of this form will do, in a sentence.
QString planOf(const JobForm& form);
BisectJob bisectJobOf(const JobForm& form);
/// Into the form's own folder, so that the job can go on where it stopped.
CommitsJob commitsJobOf(const JobForm& form);

/// By name.
QMap<QString, JobForm> savedJobs();
/// An empty form removes the job.
void saveJob(const QString& name, const JobForm& form);

} // namespace benchlens
