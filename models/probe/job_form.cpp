#include "probe/job_form.h"

#include "base/text.h"
#include "probe/measurement.h"

#include <QDateTime>
#include <QDir>
#include <QProcess>
#include <QSet>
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
    const auto hasCommand = [](const QVariant& side) { return !textIn(side.toMap(), "command").isEmpty(); };
    const bool isSuite =
        !hasCommand(form) && (comparedIn(form) != "sides" || std::ranges::none_of(form["sides"].toList(), hasCommand));
    const int usual = isSuite ? suiteRepetitions : ProbeJob().repetitions;
    return form["repetitions"].toInt() > 0 ? form["repetitions"].toInt() : usual;
}

void require(bool condition, const QString& message)
{
    if (!condition)
        throw ProbeError(Failure::Setup, message);
}

std::vector<SideChanges> sideChangesIn(const JobForm& form)
{
    std::vector<SideChanges> changes;
    for (const QVariant& each : form["sides"].toList()) {
        JobForm side = each.toMap();
        side["shell"] = form["shell"];
        const QString folder = textIn(side, "working_folder");
        changes.push_back({textIn(side, "label"), commandIn(side, "command"),
                           QProcess::splitCommand(textIn(side, "environment")), folder});
    }
    return changes;
}

std::vector<JobSide> sidesIn(const JobForm& form)
{
    const QString compared = comparedIn(form);
    const Launch launch = launchIn(form);
    if (compared == "baseline") {
        require(!textIn(form, "baseline").isEmpty() && !launch.command.isEmpty(),
                Tr::tr("name both the command and the baseline command"));
        return sidesWith(launch, {{"base", commandIn(form, "baseline")}, {"other"}});
    }
    if (compared == "sides") {
        require(form["sides"].toList().size() > 1, Tr::tr("there must be two sides or more"));
        return sidesWith(launch, sideChangesIn(form));
    }
    if (compared == "sweep")
        return sidesOfSweep(launch, textIn(form, "sweep_name"), textIn(form, "sweep_values"));
    if (compared != "revisions")
        return {{{}, launch}};
    require(!textIn(form, "repository").isEmpty() && !textIn(form, "base_revision").isEmpty(),
            Tr::tr("name the repository and the baseline revision"));
    return sidesOfRevisions(launch, {textIn(form, "base_revision"), textIn(form, "other_revision")});
}

/// "mlp-20261229-171201", and a number if two jobs start within a second.
QString newFolderFor(const JobForm& form, const QString& name)
{
    static QSet<QString> given; // to jobs that still wait, and have not made theirs
    QStringList parts = {asFolderName(name), QDateTime::currentDateTime().toString("yyyyMMdd-hhmmss")};
    parts.removeAll(QString());
    const QString stem = QDir::cleanPath(QDir(textIn(form, "folder")).absoluteFilePath(parts.join(u'-')));
    QString folder = stem;
    for (int number = 2; given.contains(folder) || QFileInfo::exists(folder); ++number)
        folder = stem + u'-' + asText(number);
    return *given.insert(folder);
}

ProbeJob probeJobOf(const JobForm& form)
{
    require(!textIn(form, "folder").isEmpty(), Tr::tr("name a folder for the results"));
    ProbeJob job{textIn(form, "name"),
                 commandIn(form, "command"),
                 sidesIn(form),
                 textIn(form, "repository"),
                 {},
                 repetitionsIn(form),
                 form["warmup"].toInt(),
                 form["precision"].toDouble() / 100,
                 form["budget"].toDouble()};
    requireDistinctLabels(job.sides);
    for (const JobSide& side : job.sides) {
        if (side.revision)
            job.build = commandIn(form, "build");
        else if (!side.launch.command.isEmpty())
            requireProgram(side.launch);
    }
    job.folder = newFolderFor(form, job.name.isEmpty() ? suiteOf(job.command) : job.name);
    return job;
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

} // namespace

QString comparedIn(const JobForm& form)
{
    if (form.contains("compared"))
        return textIn(form, "compared");
    return textIn(form, "baseline").isEmpty() ? "nothing" : "baseline"; // as version 0.1 saved it
}

AnyJob jobOf(JobKind kind, const JobForm& form)
{
    if (kind == JobKind::Measure)
        return probeJobOf(form);
    return kind == JobKind::Bisect ? AnyJob(bisectJobOf(form)) : AnyJob(commitsJobOf(form));
}

QString planOf(JobKind kind, const JobForm& form)
{
    if (kind == JobKind::Bisect)
        return Tr::tr("This builds and measures temporary copies of commits between the good and the bad one, halving "
                      "the range each time, until it finds the change.");
    if (kind == JobKind::Commits)
        return Tr::tr("This builds a temporary copy of each commit in the range, and runs the command there %1.")
            .arg(counted(form["runs_per_commit"].toInt(), Tr::tr("time"), Tr::tr("times")));
    const QString times = counted(repetitionsIn(form), Tr::tr("time"), Tr::tr("times"));
    const QString compared = comparedIn(form);
    if (compared == "nothing")
        return (textIn(form, "command").isEmpty() ? Tr::tr("This runs the built-in suite %1. It measures this machine: "
                                                           "memory, caches, matrix multiplication and a convolution.")
                                                  : Tr::tr("This runs the command %1."))
            .arg(times);
    const QString what = compared == "baseline" ? Tr::tr("runs the baseline and the command")
                         : compared == "sides"  ? Tr::tr("runs the sides")
                         : compared == "sweep"  ? Tr::tr("runs the command with each value")
                                                : Tr::tr("builds a temporary copy of each revision and runs them");
    if (form["precision"].toDouble() == 0)
        return Tr::tr("This %1 in turns, %2 each.").arg(what, times);
    return Tr::tr("This %1 in turns, %2 each however long that takes, and then adds rounds until every change is known "
                  "within ±%3% or %4 s have passed since the first run.")
        .arg(what, times, QString::number(form["precision"].toDouble()), QString::number(form["budget"].toDouble()));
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
