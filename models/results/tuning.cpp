#include "results/tuning.h"

#include "base/text.h"

#include <QMap>

namespace benchlens {
namespace {

QString familyOf(const TuningConfig& choice)
{
    const QString& backend = choice.backend.text();
    return backend.contains("blas") ? "cublas" : backend == "miopen" ? "cudnn" : backend;
}

QMap<QString, QString> fieldsOf(const TuningConfig& choice)
{
    QMap<QString, QString> fields;
    for (const QString& field : choice.config.split(u' ', Qt::SkipEmptyParts))
        fields.insert(field.section(u'=', 0, 0), field.section(u'=', 1));
    return fields;
}

} // namespace

QString TuningConfig::describe() const
{
    return (backend.text() + u' ' + config).trimmed();
}

QStringList changesBetween(const TuningConfig& before, const TuningConfig& after)
{
    const bool isVague = before.isLibraryAssumed || after.isLibraryAssumed;
    if (isVague ? familyOf(before) != familyOf(after) : before.backend != after.backend)
        return {Tr::tr("backend: %1 → %2").arg(before.backend.text(), after.backend.text())};
    if (before.config == after.config)
        return {};
    const QMap<QString, QString> oldFields = fieldsOf(before);
    const QMap<QString, QString> newFields = fieldsOf(after);
    QStringList names = oldFields.keys() + newFields.keys();
    names.removeDuplicates();
    QStringList changes;
    for (const QString& name : names) {
        // Older files do not record the workspace, and what is unknown is no change.
        const bool isUnknown = name.endsWith("workspace_size") && oldFields.contains(name) != newFields.contains(name);
        if (!isUnknown && oldFields.value(name) != newFields.value(name))
            changes.append(
                Tr::tr("%1: %2 → %3")
                    .arg(name, oldFields.value(name, Tr::tr("default")), newFields.value(name, Tr::tr("default"))));
    }
    return changes;
}

std::optional<double> Candidate::recordedSeconds() const
{
    return nanoseconds > 0 ? std::optional(static_cast<double>(nanoseconds) / 1e9) : std::nullopt;
}

std::optional<double> Candidate::realSeconds() const
{
    return nanoseconds > 1 ? recordedSeconds() : std::nullopt;
}

} // namespace benchlens
