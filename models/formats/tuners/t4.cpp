#include "base/text.h"
#include "formats/tuners/search_tuner.h"
#include "formats/tuners/tuners.h"

#include <array>
#include <numeric>

namespace benchlens {
namespace {

/// 0 for what is no unit of time. Kernel Tuner once wrote "miliseconds".
double secondsPerT4Unit(const QString& unit)
{
    static const QHash<QString, double> units = {
        {"s", 1},     {"seconds", 1},         {"ms", 1e-3}, {"milliseconds", 1e-3}, {"miliseconds", 1e-3},
        {"us", 1e-6}, {"microseconds", 1e-6}, {"ns", 1e-9}, {"nanoseconds", 1e-9}};
    return units.value(unit.toLower());
}

Json measurementOf(Json result, std::string_view name)
{
    for (const Json each : result["measurements"]) {
        if (each["name"].token() == name)
            return each;
    }
    return {};
}

/// `secondsPerUnit` is 0 unless the objective is a time.
Candidate t4Candidate(Json result, std::string_view objective, double secondsPerUnit)
{
    Candidate candidate{{Name("t4")}};
    for (const Json parameter : result.required("configuration"))
        addToConfig(candidate.choice.config, parameter.key(), parameter);
    if (const QString invalidity = result.required("invalidity").text(); invalidity != "correct") {
        candidate.failure = failureCalled(invalidity);
        return candidate;
    }
    const Json measured = measurementOf(result, objective)["value"];
    const std::vector<double> values =
        measured.isList() ? measured.numbers() : std::vector{numberIn(measured.token()).value_or(notANumber)};
    const double value = std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    if (secondsPerUnit == 0) {
        candidate.score = value;
        return candidate;
    }
    setSeconds(candidate, value * secondsPerUnit);
    for (const double sample : result["times"]["runtimes"].numbers())
        candidate.samples.push_back(sample * secondsPerUnit);
    return candidate;
}

class T4Reader : public Reader
{
public:
    QString kind() const override { return "t4"; }

    bool recognises(const Evidence& evidence) const override
    {
        constexpr std::array<std::string_view, 3> keys = {"invalidity", "configuration", "results"};
        constexpr std::array<std::string_view, 3> firstKeys = {"results", "schema_version", "metadata"};
        return std::ranges::count(firstKeys, evidence.firstKey()) > 0 && evidence.mentionsKeys(keys);
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        static const SearchTuner tuner("T4", true);
        std::vector<Problem> problems;
        const JsonTree tree(content.text(), 2, problems);
        const Json root = rootOf(tree);
        const std::vector<Json> results = root["results"].items();
        if (results.empty() || !results.front()["invalidity"])
            return nothingUnlessCutOff(problems);
        const auto valid = std::ranges::find(results, "correct", [](Json each) { return each["invalidity"].token(); });
        const Json sample = valid == results.end() ? results.front() : *valid;
        const std::string_view objective = sample["objectives"].first() ? sample["objectives"].first().token() : "time";
        double secondsPerUnit = secondsPerT4Unit(measurementOf(sample, objective)["unit"].text());
        if (secondsPerUnit == 0 && objective == "time")
            secondsPerUnit = secondsPerT4Unit(root["metadata"]["timeunit"].text());
        Tuning tuning{.kind = Tuning::Kind::Logs,
                      .tuner = &tuner,
                      .ops = {{.rule = TunedOp::Rule::Fastest}},
                      .isNamedByFile = true};
        setObjective(tuning.ops.front(), asText(objective), secondsPerUnit > 0);
        for (const Json result : results)
            tuning.ops.front().candidates.push_back(t4Candidate(result, objective, secondsPerUnit));
        return readingOf(std::move(tuning), "T4 results", problems);
    }
};

} // namespace

const Reader& t4Reader()
{
    static const T4Reader reader;
    return reader;
}

} // namespace benchlens
