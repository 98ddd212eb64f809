#include "probe/job_sides.h"

#include "base/secrets.h"
#include "base/text.h"
#include "probe/this_machine.h"

#include <QDir>
#include <QRegularExpression>

namespace benchlens {
namespace {

QString labelFor(const SideChanges& changes)
{
    if (!changes.label.isEmpty())
        return changes.label;
    QStringList parts = maskedArguments(changes.environment + changes.command) << changes.workingFolder;
    parts.removeAll(QString());
    return parts.isEmpty() ? "default" : elidedMiddle(parts.join(u' '), 60);
}

} // namespace

QString JobSide::folderName() const
{
    return asFolderName(label);
}

std::vector<JobSide> sidesWith(const Launch& common, const std::vector<SideChanges>& changes)
{
    std::vector<JobSide> sides;
    for (const SideChanges& own : changes) {
        Launch launch = common;
        launch.command = own.command.isEmpty() ? common.command : own.command;
        launch.workingFolder = own.workingFolder.isEmpty() ? common.workingFolder : own.workingFolder;
        launch.environment += checkedLaunch({.environment = own.environment}).environment;
        sides.push_back({labelFor(own), launch});
    }
    const auto hasNoCommand = [](const JobSide& side) { return side.launch.command.isEmpty(); };
    if (const auto bare = std::ranges::find_if(sides, hasNoCommand);
        bare != sides.end() && !std::ranges::all_of(sides, hasNoCommand))
        throw ProbeError(Failure::Setup, Tr::tr("the side '%1' has no command").arg(bare->label));
    return sides;
}

std::vector<JobSide> sidesOfSweep(const Launch& common, const QString& name, const QString& valuesWithCommas)
{
    static const QRegularExpression wellFormed(R"(\A[A-Za-z_]\w*\z)");
    const QStringList values = valuesWithCommas.split(u',');
    if (!name.contains(wellFormed) || name == "results" || values.size() < 2)
        throw ProbeError(Failure::Setup, Tr::tr("a sweep needs a name and two or more values with commas between them, "
                                                "such as OMP_NUM_THREADS and 1,2,4"));
    const QString mark = u'{' + name + u'}';
    const bool isMarked =
        (common.command + common.environment + QStringList(common.workingFolder)).join(u' ').contains(mark);
    std::vector<JobSide> sides;
    for (const QString& typed : values) {
        const QString value = typed.trimmed();
        Launch launch = common;
        launch.command.replaceInStrings(mark, value);
        launch.environment.replaceInStrings(mark, value);
        launch.workingFolder.replace(mark, value);
        if (!isMarked)
            launch.environment.append(name + u'=' + value);
        const QString shown = masked(name, value, Secrets::Masked);
        sides.push_back({name + u'=' + shown, launch, {}, std::pair(name, shown)});
    }
    return sides;
}

std::vector<JobSide> sidesOfRevisions(const Launch& common, QStringList revisions)
{
    if (common.command.isEmpty())
        throw ProbeError(Failure::Setup, Tr::tr("revisions need a command to run in each"));
    requireFolderInTree(common);
    if (revisions.size() == 1)
        revisions.append(QString());
    std::vector<JobSide> sides;
    sides.reserve(revisions.size());
    for (const QString& revision : std::as_const(revisions))
        sides.push_back({revision.isEmpty() ? "working tree" : shortCommit(revision), common, revision});
    return sides;
}

void requireFolderInTree(const Launch& launch)
{
    if (QDir::isAbsolutePath(launch.workingFolder))
        throw ProbeError(Failure::Setup,
                         Tr::tr("with revisions, the working folder must be relative to the top of the repository"));
}

void requireDistinctLabels(const std::vector<JobSide>& sides)
{
    for (const JobSide& side : sides) {
        if (std::ranges::count(sides, side.folderName(), &JobSide::folderName) > 1)
            throw ProbeError(Failure::Setup, Tr::tr("two sides have the label '%1'").arg(side.label));
    }
}

Launch checkedLaunch(Launch launch)
{
    for (const QString& variable : std::as_const(launch.environment)) {
        if (variable.indexOf(u'=') < 1)
            throw ProbeError(Failure::Setup, Tr::tr("a variable is written NAME=VALUE, not '%1'").arg(variable));
    }
    if (launch.cpus.isEmpty())
        return launch;
    const std::optional<QString> numbers = cpuNumbers(launch.cpus);
    if (!numbers)
        throw ProbeError(Failure::Setup,
                         Tr::tr("'%1' is no list of CPUs that may be used here, such as 0-1,3").arg(launch.cpus));
    launch.cpus = *numbers;
    return launch;
}

QString asFolderName(QString text)
{
    // A name that begins with a dot would be hidden from every reader.
    static const QRegularExpression unfit(R"([/\\:*?"<>|#[:cntrl:]]|^\.)");
    return text.replace(unfit, "_").left(60);
}

} // namespace benchlens
