#include "results/tuning.h"

#include "base/text.h"

#include <QMap>
#include <QRegularExpression>

#include <cmath>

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
    for (const auto& [name, value] : choice.parameters())
        fields.insert(name, value);
    return fields;
}

} // namespace

QString TuningConfig::describe() const
{
    return (backend.text() + u' ' + config).trimmed();
}

std::vector<Parameter> TuningConfig::parameters() const
{
    std::vector<Parameter> all;
    for (const QStringView field : QStringView(config).tokenize(u' ', Qt::SkipEmptyParts)) {
        const qsizetype equals = field.indexOf(u'=');
        all.push_back({field.left(equals).toString(), equals < 0 ? QString() : field.mid(equals + 1).toString()});
    }
    return all;
}

QString CandidateFailure::gist() const
{
    static const QRegularExpression frame(R"(^([A-Z_]{4,}: )?(Compilation failed: )?|,? context: \[[\s\S]*|\n[\s\S]*)");
    return message.left(2000).remove(frame).trimmed();
}

QString CandidateFailure::cause() const
{
    static const QRegularExpression figures(R"([:,]? requested\b.*|\.$)");
    static const QRegularExpression number(R"(\b(0x[0-9a-f]+|\d[\d.e+-]*))");
    const QString text = elidedMiddle(gist().remove(figures).replace(number, "N"), 160);
    return text.isEmpty() ? kind.text() : text;
}

std::optional<double> TunedOp::objectiveOf(const Candidate& candidate) const
{
    if (scoreName.isEmpty())
        return candidate.realSeconds();
    return std::isfinite(candidate.score) ? std::optional(candidate.score) : std::nullopt;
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
    if (exactSeconds > 0)
        return exactSeconds;
    return nanoseconds > 0 ? std::optional(static_cast<double>(nanoseconds) / 1e9) : std::nullopt;
}

std::optional<double> Candidate::realSeconds() const
{
    return nanoseconds > 1 ? recordedSeconds() : std::nullopt;
}

} // namespace benchlens
