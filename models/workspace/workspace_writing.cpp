#include "workspace/workspace_file.h"

#include "workspace/workspace_schema.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace benchlens {
namespace {

class Writer
{
public:
    explicit Writer(const QString& path)
        : m_folder(QFileInfo(path).absolutePath())
    {
    }

    QJsonObject whole(const SavedWork& work) const
    {
        QJsonArray sources;
        for (const OpenedPaths& each : work.sources.opened) {
            QJsonObject source = timeBasis(each.options.timeBasis);
            source["paths"] = relative(each.paths);
            if (!each.options.kind.isEmpty())
                source["as"] = each.options.kind;
            sources.append(source);
        }
        QJsonArray sides;
        for (const SavedSide& side : work.sides) {
            QJsonObject saved{{"name", side.name}, {"colour", side.colour}, {"runs", relative(side.runIds)}};
            if (!side.path.isEmpty())
                saved["path"] = relative(side.path);
            sides.append(saved);
        }
        return {{"format", workspaceMark},
                {"format_version", workspaceVersion},
                {"sources", sources},
                {"runs", runs(work)},
                {"sides", sides},
                {"metrics", metrics(work.metrics)},
                {"matching", matching(work.comparing)},
                {"history", history(work.history)},
                {"selected", relative(work.selectedRuns)},
                {"view", work.view}};
    }

private:
    /// Also for a run's id, which is a path with a number behind it. The bundled examples are in no folder.
    QString relative(const QString& path) const
    {
        if (path.isEmpty() || path.startsWith(":/"))
            return path;
        const QString below = m_folder.relativeFilePath(path);
        return below.startsWith(u':') ? "./" + below : below;
    }

    QJsonArray relative(const QStringList& paths) const
    {
        QJsonArray list;
        for (const QString& path : paths)
            list.append(relative(path));
        return list;
    }

    static QJsonObject timeBasis(const TimeBasis& basis)
    {
        QJsonObject object;
        if (basis.secondsPerUnit)
            object["seconds_per_unit"] = *basis.secondsPerUnit;
        if (basis.isTotal)
            object["time_is_total"] = true;
        return object;
    }

    QJsonObject runs(const SavedWork& work) const
    {
        QMap<QString, QJsonObject> said;
        for (const auto& [id, name] : work.sources.names.asKeyValueRange())
            said[id]["name"] = name;
        for (const auto& [id, basis] : work.sources.timeBases.asKeyValueRange())
            said[id]["times"] = timeBasis(basis);
        for (const QString& id : work.sources.removed)
            said[id]["removed"] = true;
        for (const QString& id : work.history.excludedRuns)
            said[id]["excluded"] = true;
        QJsonObject object;
        for (const auto& [id, words] : said.asKeyValueRange())
            object[relative(id)] = words;
        return object;
    }

    static QJsonObject metrics(const MetricSettings& settings)
    {
        QJsonObject thresholds;
        for (const auto& [metric, threshold] : settings.thresholds.asKeyValueRange())
            thresholds[metric.text()] = threshold;
        QJsonObject directions;
        for (const auto& [metric, direction] : settings.directions.asKeyValueRange())
            directions[metric.text()] = directionKey(direction);
        return {{"threshold", settings.threshold}, {"thresholds", thresholds}, {"directions", directions}};
    }

    static QJsonObject matching(const CompareChoices& choices)
    {
        QJsonArray renames;
        for (const NameRule& rule : choices.renames)
            renames.append(rule.text());
        return {{"renames", renames},
                {"pair", choices.pairing ? choices.pairing->text() : QString()},
                {"past_noise", choices.usesPastNoise}};
    }

    QJsonObject history(const HistoryChoices& choices) const
    {
        QStringList keys = choices.remarks.keys();
        keys.sort();
        QJsonArray notes;
        for (const QString& key : std::as_const(keys)) {
            const StepRemark remark = choices.remarks[key];
            if (remark.isDismissed || !remark.note.isEmpty())
                notes.append(QJsonObject{{"about", QJsonArray::fromStringList(key.split(u'\n'))},
                                         {"note", remark.note},
                                         {"dismissed", remark.isDismissed}});
        }
        return {{"repository", relative(choices.repository)}, {"split_by", choices.splitBy}, {"notes", notes}};
    }

    QDir m_folder;
};

} // namespace

QByteArray workspaceJson(const SavedWork& work, const QString& path)
{
    return QJsonDocument(Writer(path).whole(work)).toJson();
}

} // namespace benchlens
