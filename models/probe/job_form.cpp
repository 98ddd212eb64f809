#include "probe/job_form.h"

#include "base/text.h"

#include <QDateTime>
#include <QDir>
#include <QProcess>
#include <QSettings>

namespace benchlens {
namespace {

QString textIn(const JobForm& form, const char* key)
{
    return form[key].toString().trimmed();
}

QStringList commandIn(const JobForm& form, const char* key)
{
    return commandOf(textIn(form, key), form["shell"].toBool());
}

Launch launchIn(const JobForm& form)
{
    return checkedLaunch({commandIn(form, "command"),
                          textIn(form, "working_folder"),
                          QProcess::splitCommand(textIn(form, "environment")),
                          textIn(form, "cpus"),
                          form["timeout"].toDouble(),
                          {},
                          {},
                          textIn(form, "results")});
}

int repetitionsIn(const JobForm& form)
{
    const int usual = textIn(form, "command").isEmpty() ? suiteRepetitions : ProbeJob().repetitions;
    return form["repetitions"].toInt() > 0 ? form["repetitions"].toInt() : usual;
}

void require(bool condition, const QString& message)
{
    if (!condition)
        throw ProbeError(Failure::Setup, message);
}

} // namespace

ProbeJob probeJobOf(const JobForm& form)
{
    require(!textIn(form, "folder").isEmpty(), Tr::tr("name a folder for the results"));
    require(textIn(form, "baseline").isEmpty() || !textIn(form, "command").isEmpty(),
            Tr::tr("a baseline needs a command to compare with it"));
    const QString folder =
        QDir(textIn(form, "folder")).absoluteFilePath(QDateTime::currentDateTime().toString("yyyyMMdd-hhmmss-zzz"));

    return {launchIn(form),         commandIn(form, "baseline"),        repetitionsIn(form),
            form["warmup"].toInt(), form["precision"].toDouble() / 100, form["budget"].toDouble(),
            QDir::cleanPath(folder)};
}

QString planOf(const JobForm& form)
{
    const QString times = counted(repetitionsIn(form), Tr::tr("time"), Tr::tr("times"));
    if (textIn(form, "command").isEmpty())
        return Tr::tr("This runs the built-in suite %1.").arg(times);
    if (textIn(form, "baseline").isEmpty())
        return Tr::tr("This runs the command %1.").arg(times);
    if (form["precision"].toDouble() == 0)
        return Tr::tr("This runs the baseline and the command in turns, %1 each.").arg(times);
    return Tr::tr("This runs the baseline and the command in turns, %1 each however long that takes, and then adds "
                  "rounds until every change is known within ±%2% or %3 s have passed since the start.")
        .arg(times, QString::number(form["precision"].toDouble()), QString::number(form["budget"].toDouble()));
}

BisectJob bisectJobOf(const JobForm& form)
{
    for (const char* key : {"repository", "good", "bad", "command"})
        require(!textIn(form, key).isEmpty(), Tr::tr("name the repository, both commits and the command"));
    const QRegularExpression names(textIn(form, "filter"));
    require(names.isValid(), Tr::tr("the filter is no regular expression"));
    return {textIn(form, "repository"),
            textIn(form, "good"),
            textIn(form, "bad"),
            commandIn(form, "build"),
            launchIn(form),
            MetricChoice::fromText(textIn(form, "metric")),
            NamePattern(names, [] {
                throw ProbeError(Failure::Setup, Tr::tr("the filter would take too long; use fewer repeats"));
            })};
}

CommitsJob commitsJobOf(const JobForm& form)
{
    for (const char* key : {"repository", "range", "command", "history_folder"})
        require(!textIn(form, key).isEmpty(), Tr::tr("name the command, the repository, the commits and the folder"));
    return {textIn(form, "repository"),
            textIn(form, "range"),
            commandIn(form, "build"),
            launchIn(form),
            form["runs_per_commit"].toInt(),
            form["warmup"].toInt(),
            QDir::cleanPath(QFileInfo(textIn(form, "history_folder")).absoluteFilePath())};
}

QMap<QString, JobForm> savedJobs()
{
    QMap<QString, JobForm> jobs;
    const QVariantMap stored = QSettings().value("jobs").toMap();
    for (auto job = stored.cbegin(); job != stored.cend(); ++job)
        jobs.insert(job.key(), job->toMap());
    return jobs;
}

void saveJob(const QString& name, const JobForm& form)
{
    QSettings settings;
    QVariantMap stored = settings.value("jobs").toMap();
    if (form.isEmpty())
        stored.remove(name);
    else
        stored.insert(name, form);
    settings.setValue("jobs", stored);
}

} // namespace benchlens
