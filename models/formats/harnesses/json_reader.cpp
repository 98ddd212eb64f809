#include "formats/harnesses/json_reader.h"

#include "formats/json/json_gathering.h"
#include "formats/text_lines.h"

namespace benchlens {

RunDraft& JsonFile::newRun(Json source, const char* suite)
{
    m_sources.push_back({source});
    RunDraft& draft = add();
    draft.run.suite = Name(suite);
    return draft;
}

RunDraft& JsonFile::runWithKey(const QString& key, Json source, bool& isNew)
{
    RunDraft& draft = find(key, isNew);
    m_sources.resize(std::max(m_sources.size(), currentIndex() + 1));
    m_sources[currentIndex()].push_back(source);
    return draft;
}

Field JsonFile::fieldsOf(int run) const
{
    const std::vector<Json>& sources = m_sources.at(run);
    if (sources.size() == 1)
        return sources.front().field();
    Field records{"records", {}, Field::Kind::List};
    for (const Json source : sources)
        records.children.push_back(source.field());
    return {.children = {std::move(records)}};
}

bool JsonReader::recognises(const Evidence& evidence) const
{
    const std::string_view text = evidence.content().text();
    const bool isJson = !evidence.firstKey().empty();
    return (isJson || findJsonLine(text.substr(0, 1 << 15)) != std::string_view::npos) &&
           std::ranges::any_of(m_format.signs, [&](const auto& keys) { return evidence.mentionsKeys(keys); }) &&
           (isJson || !quotesCode(text));
}

bool JsonReader::expects(const Evidence& evidence) const
{
    const bool fits = evidence.isJsonList() ? m_format.recordDepth == 0
                                            : std::ranges::count(m_format.firstKeys, evidence.firstKey()) > 0;
    return fits && recognises(evidence);
}

std::optional<Reading> JsonReader::read(const Content& content, const ReadOptions& /*options*/) const
{
    JsonFile file(content);
    const JsonTree tree(jsonIn(content), m_format.recordDepth, file.reading.problems);
    const bool isCutOff = !file.reading.problems.empty();
    for (const Json record : tree.records())
        m_format.read(record, file);
    if (file.isEmpty() && isCutOff)
        throw ReadError(Tr::tr("the JSON is cut off"), file.reading.problems.front().place);
    if (file.isEmpty() && file.reading.problems.empty())
        return std::nullopt;
    return std::move(file).finish(m_format.title);
}

Field JsonReader::fields(const Content& content, int record) const
{
    JsonFile file(content);
    const JsonTree tree(jsonIn(content), m_format.recordDepth, file.reading.problems);
    for (const Json each : tree.records())
        m_format.read(each, file);
    return file.fieldsOf(record);
}

void copySettings(Json object, std::initializer_list<std::pair<const char*, const char*>> keys, Run& run)
{
    for (const auto& [member, setting] : keys)
        run.configuration.setIfGiven(setting, object[member].text());
}

void addContext(Json member, Run& run)
{
    const QString key = asText(member.key());
    if (member && !takeCommitFact(key, member.text(), run.commit))
        run.configuration.setAll("context." + key, member.field());
}

std::vector<Parameter> parametersIn(Json object)
{
    std::vector<Parameter> parameters;
    for (const Json member : object) {
        if (member.isScalar())
            parameters.push_back({asText(member.key()), member.text()});
    }
    return parameters;
}

} // namespace benchlens
