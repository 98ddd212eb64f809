#include "workspace/workspace_file.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/tables/column_roles.h"
#include "results/units.h"
#include "workspace/workspace_schema.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStringDecoder>
#include <QTextStream>

#include <cmath>

namespace benchlens {
namespace {

/// Notes the first value of a wrong type: to read it as a default would drop it at the next saving.
class Parser
{
public:
    explicit Parser(const QString& path)
        : m_folder(QFileInfo(path).absolutePath())
    {
    }

    SavedWork whole(const QJsonObject& root)
    {
        SavedWork work;
        QHash<QStringList, size_t> places; // the same paths are opened once, as in the window
        for (const QJsonObject& source : objects(root, "sources")) {
            const QString kind = text(source, "as");
            require(kind.isEmpty() || fileKinds().contains(kind), "as");
            const OpenedPaths opened{paths(source, "paths"),
                                     {kind,
                                      timeBasis(source),
                                      texts(source, "columns"),
                                      {text(source, "commit"), text(source, "branch"), text(source, "variant")}}};
            require(std::ranges::all_of(opened.options.columns,
                                        [](const QString& each) { return ColumnChoice::parse(each).has_value(); }),
                    "columns");
            if (!places.contains(opened.paths))
                places.insert(work.sources.opened.emplace_back(opened).paths, places.size());
            work.sources.opened[places[opened.paths]] = opened;
        }
        for (const QJsonObject& side : objects(root, "sides")) {
            const int colour = static_cast<int>(number(side, "colour", static_cast<double>(work.sides.size()), 1e6));
            work.sides.push_back({text(side, "name"), colour, paths(side, "runs"), absolute(text(side, "path"))});
        }
        readRuns(object(root, "runs"), work);
        work.metrics = metrics(object(root, "metrics"));
        work.comparing = matching(object(root, "matching"));
        readHistory(object(root, "history"), work);
        for (const auto& [name, part] : chartStyleParts) {
            const QJsonObject texts = object(object(root, "charts"), name);
            for (const QString& key : texts.keys())
                (work.charts.*part).insert(key, text(texts, key));
        }
        work.selectedRuns = paths(root, "selected");
        const int version = root["format_version"].toInt();
        work.view = viewStateOf(object(root, "view"), version);
        const QJsonObject unsaved = object(root, version == 1 ? "view" : "unsaved");
        work.copyOf = text(unsaved, "copy_of");
        work.mergeBase = text(unsaved, "merge_base");
        return work;
    }

    const QString& faultyKey() const { return m_faultyKey; }

private:
    void require(bool isRight, const QString& key)
    {
        if (!isRight && m_faultyKey.isEmpty())
            m_faultyKey = key;
    }

    QJsonValue value(const QJsonObject& parent, const QString& key, QJsonValue::Type type)
    {
        const QJsonValue found = parent[key];
        require(found.isUndefined() || found.isNull() || found.type() == type, key);
        return found;
    }

    QString text(const QJsonObject& parent, const QString& key)
    {
        return value(parent, key, QJsonValue::String).toString();
    }
    bool flag(const QJsonObject& parent, const QString& key) { return value(parent, key, QJsonValue::Bool).toBool(); }
    QJsonObject object(const QJsonObject& parent, const QString& key)
    {
        return value(parent, key, QJsonValue::Object).toObject();
    }

    double number(const QJsonObject& parent, const QString& key, double usual, double highest = 1e300)
    {
        const double found = value(parent, key, QJsonValue::Double).toDouble(usual);
        require(found >= 0 && found <= highest, key);
        return std::clamp(found, 0.0, highest);
    }

    QList<QJsonObject> objects(const QJsonObject& parent, const QString& key)
    {
        QList<QJsonObject> items;
        for (const QJsonValueConstRef item : value(parent, key, QJsonValue::Array).toArray()) {
            require(item.isObject(), key);
            items.append(item.toObject());
        }
        return items;
    }

    QStringList texts(const QJsonObject& parent, const QString& key)
    {
        QStringList items;
        for (const QJsonValueConstRef item : value(parent, key, QJsonValue::Array).toArray()) {
            require(item.isString(), key);
            items.append(item.toString());
        }
        return items;
    }

    QString absolute(const QString& path) const
    {
        return path.isEmpty() || isServerUrl(path) ? path : QDir::cleanPath(m_folder.absoluteFilePath(path));
    }

    QStringList paths(const QJsonObject& parent, const QString& key)
    {
        QStringList items = texts(parent, key);
        require(!items.contains(QString()), key);
        for (QString& item : items)
            item = absolute(item);
        return items;
    }

    TimeBasis timeBasis(const QJsonObject& parent)
    {
        const double seconds = number(parent, "seconds_per_unit", 0);
        return {seconds > 0 ? std::optional(seconds) : std::nullopt, flag(parent, "time_is_total")};
    }

    void readRuns(const QJsonObject& runs, SavedWork& work)
    {
        for (const QString& key : runs.keys()) {
            const QJsonObject said = object(runs, key);
            const QString id = absolute(key);
            if (const QString name = text(said, "name"); !name.isEmpty())
                work.sources.names.insert(id, name);
            if (const QString digest = text(said, "id"); !digest.isEmpty())
                work.runIds.insert(id, digest);
            if (said.contains("times"))
                work.sources.timeBases.insert(id, timeBasis(object(said, "times")));
            if (flag(said, "removed"))
                work.sources.removed.insert(id);
            if (flag(said, "excluded"))
                work.history.excludedRuns.insert(id);
        }
    }

    MetricSettings metrics(const QJsonObject& parent)
    {
        MetricSettings settings{number(parent, "threshold", MetricSettings().threshold)};
        const QJsonObject thresholds = object(parent, "thresholds");
        for (const QString& metric : thresholds.keys())
            settings.thresholds.insert(Name(metric), number(thresholds, metric, settings.threshold));
        const QJsonObject directions = object(parent, "directions");
        for (const QString& metric : directions.keys()) {
            const qsizetype place = directionKeys().indexOf(text(directions, metric));
            require(place >= 0, "directions");
            settings.directions.insert(Name(metric), static_cast<Direction>(std::max<qsizetype>(0, place)));
        }
        return settings;
    }

    std::vector<NameRule> nameRules(const QJsonObject& parent, const QString& key)
    {
        std::vector<NameRule> rules;
        for (const QString& each : texts(parent, key)) {
            const std::optional<NameRule> rule = NameRule::parse(each);
            require(rule.has_value(), key);
            if (rule)
                rules.push_back(*rule);
        }
        return rules;
    }

    CompareChoices matching(const QJsonObject& parent)
    {
        CompareChoices choices{{nameRules(parent, "renames"), NameRule::parse(text(parent, "pair"))},
                               flag(parent, "past_noise")};
        require(choices.names.pairing || text(parent, "pair").isEmpty(), "pair");
        return choices;
    }

    TriageRecord triageRecord(const QJsonObject& said)
    {
        const qsizetype state = triageStateKeys().indexOf(text(said, "state"));
        require(state >= 0, "state");
        return {{static_cast<TriageState>(std::max<qsizetype>(0, state)), text(said, "note"), text(said, "owner"),
                 text(said, "link")},
                text(said, "kind"),
                text(said, "commit"),
                text(said, "last_good"),
                text(said, "first_bad"),
                texts(said, "benchmarks"),
                number(said, "worsening", 0),
                text(said, "newest_commit")};
    }

    BenchmarkRule benchmarkRule(const QJsonObject& said)
    {
        const double threshold = number(said, "threshold", 0);
        return {flag(said, "muted"), said["threshold"].isDouble() ? std::optional(threshold) : std::nullopt,
                text(said, "reason")};
    }

    FindingKey findingKey(const QJsonObject& note)
    {
        if (note.contains("about")) { // format 1, where a name with a line break takes several items
            const QStringList about = texts(note, "about");
            const auto fromEnd = [&](qsizetype place) { return about.value(about.size() - place); };
            return {{about.value(0),
                     about.mid(1, about.size() - 4).join(u'\n'),
                     fromEnd(3),
                     {{SeriesKey::labelKey, fromEnd(2)}}},
                    fromEnd(1)};
        }
        FindingKey key{{text(note, "suite"), text(note, "benchmark"), text(note, "metric")}, text(note, "at")};
        const QJsonObject setup = object(note, "setup");
        for (const QString& fact : setup.keys())
            key.series.setup.insert(fact, text(setup, fact));
        return key;
    }

    void readHistory(const QJsonObject& parent, SavedWork& work)
    {
        work.history.repository = absolute(text(parent, "repository"));
        work.history.splitBy =
            parent["split_by"].isArray() ? texts(parent, "split_by") : QStringList{text(parent, "split_by")};
        work.history.splitBy.removeAll(QString());
        for (const QJsonObject& note : objects(parent, "notes"))
            work.annotations.remarks.insert(findingKey(note), {flag(note, "dismissed"), text(note, "note")});
        for (const QJsonObject& said : objects(parent, "triage")) {
            const TriageRecord record = triageRecord(said);
            require(!work.annotations.triage.contains(record.key()), "triage");
            work.annotations.triage.insert(record.key(), record);
        }
        work.history.branch = text(parent, "branch");
        work.history.joins = nameRules(parent, "joins");
        const QJsonObject rules = object(parent, "benchmarks");
        for (const QString& pattern : rules.keys())
            work.history.rules.insert(pattern, benchmarkRule(object(rules, pattern)));
    }

    QDir m_folder;
    QString m_faultyKey;
};

} // namespace

bool isWorkspaceFile(const QString& path)
{
    static const QRegularExpression mark(QString(R"("format"\s*:\s*"%1")").arg(workspaceMark));
    // Not a pipe, which can be read only once.
    QFile file(path);
    return QFileInfo(path).isFile() &&
           (QFileInfo(path).suffix() == workspaceSuffix ||
            (file.open(QIODevice::ReadOnly) && QTextStream(&file).read(4096).contains(mark)));
}

OrProblem<SavedWork> readWorkspaceFile(const QString& path)
{
    QFile file(path);
    if (file.size() > 100 << 20)
        return Problem{.path = path, .cause = Tr::tr("is larger than the limit of 100 MiB for a workspace")};
    if (!file.open(QIODevice::ReadOnly))
        return Problem{.path = path, .cause = Tr::tr("cannot be opened: %1").arg(file.errorString())};
    const QByteArray bytes = file.readAll();
    const auto encoding = QStringConverter::encodingForData(bytes);
    return parseWorkspace(encoding ? QString(QStringDecoder(*encoding)(bytes)).toUtf8() : bytes, path);
}

OrProblem<SavedWork> parseWorkspace(const QByteArray& json, const QString& path)
{
    QJsonParseError error;
    const QJsonObject root = QJsonDocument::fromJson(json, &error).object();
    if (error.error != QJsonParseError::NoError)
        return Problem{.path = path,
                       .cause = Tr::tr("the workspace is no valid JSON: %1").arg(error.errorString()),
                       .place = {.line = static_cast<int>(json.left(error.offset).count('\n')) + 1}};
    const double version = root["format_version"].toDouble();
    if (root["format"] != workspaceMark || version < 1)
        return Problem{.path = path, .cause = Tr::tr("is no Benchlens workspace")};
    if (version > workspaceVersion)
        return Problem{.path = path,
                       .cause = Tr::tr("was saved by a newer Benchlens, in format %1; this one reads up to format %2")
                                    .arg(exactNumber(version), asText(workspaceVersion))};
    Parser parser(path);
    SavedWork work = parser.whole(root);
    if (!parser.faultyKey().isEmpty())
        return Problem{.path = path,
                       .cause = Tr::tr("the workspace has a wrong value for '%1'").arg(parser.faultyKey())};
    return work;
}

} // namespace benchlens
