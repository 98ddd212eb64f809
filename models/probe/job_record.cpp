#include "probe/job_record.h"

#include "base/secrets.h"

#include <QSettings>

namespace benchlens {
namespace {

constexpr const char* finishedJobsKey = "finished_jobs";

// Users store these words, so they stay as they are, and each list stays in the order of its enum.
const QStringList kindWords = {"measure", "bisect", "commits"};
const QStringList failureWords = {"not_started", "exit_status", "crash", "time_out",
                                  "cancelled",   "bad_results", "setup"};

JobForm withSecretsMasked(JobForm form)
{
    for (QVariant& value : form) {
        if (value.typeId() == QMetaType::QString) {
            value = maskedText(value.toString());
        } else if (value.typeId() == QMetaType::QVariantList) {
            QVariantList sides = value.toList();
            for (QVariant& side : sides)
                side = withSecretsMasked(side.toMap());
            value = sides;
        }
    }
    return form;
}

} // namespace

std::vector<JobRecord> finishedJobs()
{
    std::vector<JobRecord> jobs;
    for (const QVariant& each : QSettings().value(finishedJobsKey).toList()) {
        const QVariantMap stored = each.toMap();
        const qsizetype kind = kindWords.indexOf(stored["kind"].toString());
        const qsizetype failure = failureWords.indexOf(stored["failure"].toString());
        if (kind >= 0)
            jobs.push_back({static_cast<JobKind>(kind), stored["form"].toMap(), stored["title"].toString(),
                            stored["folder"].toString(), QDateTime::fromSecsSinceEpoch(stored["started"].toLongLong()),
                            JobRecord::State::Done,
                            failure < 0 ? std::nullopt : std::optional(static_cast<Failure>(failure)),
                            stored["outcome"].toString(), stored["lacks_secrets"].toBool()});
    }
    return jobs;
}

void keepFinishedJob(const JobRecord& job)
{
    constexpr qsizetype mostKept = 30;
    const JobForm form = withSecretsMasked(job.form);
    QSettings settings;
    QVariantList jobs = settings.value(finishedJobsKey).toList();
    jobs.append(QVariantMap{{"kind", kindWords[static_cast<int>(job.kind)]},
                            {"form", form},
                            {"title", job.title},
                            {"folder", job.folder},
                            {"started", job.started.toSecsSinceEpoch()},
                            {"failure", job.failure ? failureWords[static_cast<int>(*job.failure)] : QString()},
                            {"outcome", maskedText(job.outcome)},
                            {"lacks_secrets", form != job.form}});
    settings.setValue(finishedJobsKey, jobs.last(std::min(mostKept, jobs.size())));
}

} // namespace benchlens
