#include "base/text.h"
#include "formats/json/json_document.h"
#include "formats/json/json_text.h"
#include "formats/tuners/search_tuner.h"
#include "formats/tuners/tuners.h"

#include <array>

namespace benchlens {
namespace {

/// While the tuner runs, and if it is interrupted, its file ends in a comma and lacks two braces. It reads that itself.
std::string completed(std::string_view text)
{
    std::string whole(trimmed(text));
    if (whole.ends_with("},"))
        whole.replace(whole.size() - 1, 1, "}}");
    whole.reserve(whole.size() + Content::padding);
    return whole;
}

Candidate kernelTunerCandidate(Json entry, const std::vector<Json>& names, const std::string& objective)
{
    constexpr double oldFailureTime = 1e20;
    Candidate candidate{{Name("kernel_tuner")}};
    for (const Json name : names)
        addToConfig(candidate.choice.config, name.token(), entry[name.token()]);
    const Json result = entry["__error__"] ? entry["__error__"] : entry[objective];
    if (result.isText() && !numberIn(result.token())) {
        candidate.failure = failureCalled(result.text());
    } else if (numberIn(entry["time"].token()) >= oldFailureTime) {
        candidate.failure = failureCalled("failed");
    } else {
        setSeconds(candidate, numberIn(entry["time"].token()).value_or(0) / 1000);
        candidate.score = objective == "time" ? notANumber : result.optionalNumber().value_or(notANumber);
        for (const double milliseconds : entry["times"].numbers())
            candidate.samples.push_back(milliseconds / 1000);
    }
    return candidate;
}

class KernelTunerReader : public Reader
{
public:
    QString kind() const override { return "kernel-tuner"; }

    bool recognises(const Evidence& evidence) const override
    {
        constexpr std::array<std::string_view, 2> keys = {"kernel_name", "tune_params_keys"};
        constexpr std::array<std::string_view, 5> firstKeys = {"device_name", "kernel_name", "cache", "schema_version",
                                                               "version_number"};
        return std::ranges::count(firstKeys, evidence.firstKey()) > 0 && evidence.mentionsKeys(keys);
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        static const SearchTuner tuner("Kernel Tuner");
        std::vector<Problem> problems;
        const std::string text = completed(content.text());
        const JsonTree tree(text, 2, problems);
        const Json root = rootOf(tree);
        if (!root["cache"].isObject())
            return nothingUnlessCutOff(problems);
        const Name device(root["device_name"].text());
        TunedOp op{.rule = TunedOp::Rule::Fastest,
                   .device = device,
                   .deviceClass = device,
                   .instruction = (root["kernel_name"].text() + u' ' + compactText(root["problem_size"])).trimmed()};
        const Json named = root["objective"].isList() ? root["objective"].first() : root["objective"];
        const std::string objective(named ? named.token() : "time");
        setObjective(op, asText(objective), objective == "time");
        if (root["objective"].items().size() > 1)
            problems.push_back(
                {.kind = Problem::Kind::Note, .cause = Tr::tr("has several objectives; the winner is by the first")});
        const std::vector<Json> names = root["tune_params_keys"].items();
        for (const Json entry : root["cache"])
            op.candidates.push_back(kernelTunerCandidate(entry, names, objective));
        Tuning tuning{.kind = Tuning::Kind::Logs, .tuner = &tuner};
        tuning.ops.push_back(std::move(op));
        return readingOf(std::move(tuning), "Kernel Tuner cache", problems);
    }

    Field fields(const Content& content, int /*record*/) const override
    {
        return readJsonTree(completed(content.text()));
    }
};

} // namespace

const Reader& kernelTunerReader()
{
    static const KernelTunerReader reader;
    return reader;
}

} // namespace benchlens
