#include "base/secrets.h"
#include "formats/harnesses/go_text.h"
#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"
#include "formats/text_lines.h"

namespace benchlens {
namespace {

/// The benches of one run of github-action-benchmark.
class ActionBenches
{
public:
    /// `tool` is empty for a custom file, which does not say which way is better.
    ActionBenches(std::string_view tool, RunDraft& draft)
        : m_tool(tool)
        , m_draft(draft)
    {
    }

    void add(Json bench)
    {
        const Json name = bench.required("name");
        const std::optional<double> value = bench["value"].optionalNumber();
        if (!value)
            m_draft.values.setError(m_draft.benchmark(Name(name.token())), "it has no value");
        else if (m_tool == "go")
            addGoRow(name.token(), *value, bench["unit"].token());
        else
            addValue(bench, Name(name.token()), *value);
    }

private:
    Measure measureOf(Name benchmark, const QString& unit) const
    {
        Measure measure = measureOfUnit(unit);
        MetricMeaning& meaning = measure.meaning;
        const bool isRate = meaning.unit.dimension == Dimension::Rate || meaning.unit.dimension == Dimension::DataRate;
        if (isRate && meaning.better != Direction::Unknown)
            return measure;
        if (m_tool.starts_with("custom")) {
            meaning.better = m_tool == "customBiggerIsBetter" ? Direction::Higher : Direction::Lower;
            meaning.isDirectionDeclared = true;
        } else if (m_tool.empty() && !measure.isTime() && castsDoubtOnDirection(benchmark.text())) {
            meaning.better = Direction::Unknown;
        }
        return measure.isTime() && meaning.better != Direction::Lower ? measure.named(Name("time")) : measure;
    }

    void addValue(Json bench, Name name, double value)
    {
        const Measure measure = measureOf(name, bench["unit"].text());
        // Only Google Benchmark's repeated names are repetitions.
        const bool isOther = m_tool != "googlecpp" && ++m_counts[{name, measure.metric}] > 1;
        const RunDraft::Id id = isOther ? m_draft.newBenchmark(name.text()) : m_draft.benchmark(name);
        m_draft.add(id, measure, value);
        for (const char* key : {"range", "extra"})
            m_draft.addAttribute(id, key, bench[key].text());
    }

    /// A row with several metrics is there whole, with the rest of its line for a unit, and again as "NAME - UNIT".
    void addGoRow(std::string_view name, double value, std::string_view unit)
    {
        if (const std::string ending = " - " + std::string(unit); name.ends_with(ending)) {
            name.remove_suffix(ending.size());
            if (m_counts.contains({Name(name), Name()}))
                return;
        }
        const RunDraft::Id id = m_draft.benchmark(Name(name));
        const std::vector<std::string_view> words = wordsInLine(unit);
        if (words.size() > 1)
            m_counts.insert({Name(name), Name()}, 1);
        for (size_t i = 0; i < words.size(); i += 2)
            m_draft.add(id, measureOfGoUnit(words[i]), i == 0 ? value : numberIn(words[i - 1]).value_or(notANumber));
    }

    std::string_view m_tool;
    RunDraft& m_draft;
    QHash<std::pair<Name, Name>, int> m_counts; ///< by benchmark and metric
};

void readActionHistory(Json root, JsonFile& file)
{
    for (const Json suite : root["entries"].isObject() ? root["entries"] : Json()) {
        for (const Json entry : suite) {
            if (file.isEmpty() && !entry["benches"].isList())
                return;
            RunDraft& draft = file.newRun(entry, "");
            Run& run = draft.run;
            run.suite = Name(suite.key());
            // Not the commit's timestamp, which for a pull request is when the repository last changed.
            if (const std::optional<double> date = entry["date"].optionalNumber())
                run.startTime = *date / 1000;
            run.commit.id = entry["commit"]["id"].text();
            const std::string_view message = entry["commit"]["message"].token();
            run.commit.subject = maskedText(asText(message.substr(0, message.find('\n'))));
            run.origin.part = shortCommit(run.commit.id);
            copySettings(entry, {{"tool", "run.harness"}}, run);
            ActionBenches benches(entry["tool"].token(), draft);
            for (const Json bench : entry.required("benches"))
                benches.add(bench);
        }
    }
}

/// The JSON behind the assignment. Nothing is evaluated.
class ActionHistoryReader : public JsonReader
{
public:
    using JsonReader::JsonReader;

    bool recognises(const Evidence& evidence) const override
    {
        return isScript(evidence.textHead()) || JsonReader::recognises(evidence);
    }
    bool expects(const Evidence& evidence) const override
    {
        return isScript(evidence.textHead()) || JsonReader::expects(evidence);
    }

private:
    static bool isScript(std::string_view text)
    {
        return trimmed(text.substr(0, 100)).starts_with("window.BENCHMARK_DATA");
    }

    std::string_view jsonIn(const Content& content) const override
    {
        const std::string_view text = content.text();
        return isScript(text) ? text.substr(std::min(text.find('{'), text.size())) : text;
    }
};

class CustomJsonReader : public Reader
{
public:
    QString kind() const override { return "custom-json"; }
    bool recognises(const Evidence& evidence) const override { return expects(evidence); }

    bool expects(const Evidence& evidence) const override
    {
        // The keys of the first object, so that a list of whole result files is left alone.
        const std::string_view head = evidence.textHead();
        if (!evidence.isJsonList())
            return false;
        const size_t start = head.find('{');
        const std::string_view first = head.substr(start, measureJsonObject(head.substr(start)).end);
        return std::ranges::all_of(std::array{"name", "value", "unit"},
                                   [&](const char* key) { return mentionsJsonKey(first, key); });
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        RunDrafts drafts;
        const JsonTree tree(content.text(), 0, drafts.reading.problems);
        const std::vector<Json> records = tree.records();
        if (records.empty() || !records.front()["name"].isText() || !numberIn(records.front()["value"].token()))
            return std::nullopt;
        ActionBenches benches({}, drafts.add());
        for (const Json bench : records)
            benches.add(bench);
        return std::move(drafts).finish("github-action-benchmark (custom JSON)");
    }

    Field fields(const Content& content, int /*record*/) const override
    {
        std::vector<Problem> reportedOnReading;
        const JsonTree tree(content.text(), 0, reportedOnReading);
        Field benches{"benches", {}, Field::Kind::List};
        for (const Json bench : tree.records())
            benches.children.push_back(bench.field());
        return {.children = {std::move(benches)}};
    }
};

} // namespace

const Reader& benchmarkActionReader()
{
    static const ActionHistoryReader reader({"github-action-benchmark",
                                             "github-action-benchmark",
                                             {{"entries", "benches", "commit"}},
                                             {"lastUpdate", "entries"},
                                             3,
                                             readActionHistory});
    return reader;
}

const Reader& customJsonReader()
{
    static const CustomJsonReader reader;
    return reader;
}

} // namespace benchlens
