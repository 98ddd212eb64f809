#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

FamilyMember vllmMemberOf(Json result)
{
    FamilyMember member{result["model_id"].text()};
    for (const std::string_view key : {"label", "request_rate", "max_concurrency", "burstiness", "num_prompts"}) {
        const Json value = result[key];
        const std::optional<double> number = numberIn(value.token());
        if (value.isScalar() && !(key == "burstiness" && number == 1))
            member.parameters.push_back({asText(key), number && std::isinf(*number) ? "inf" : value.text()});
    }
    return member;
}

void addVllmThroughputs(Json result, RunDraft::Id id, RunDraft& draft)
{
    for (const auto& [key, unit] : {std::pair("output_throughput", "tokens/s"),
                                    {"total_token_throughput", "tokens/s"},
                                    {"request_throughput", "req/s"},
                                    {"request_goodput", "req/s"},
                                    {"request_goodput:", "req/s"}}) {
        if (const std::optional<double> value = result[key].optionalNumber())
            draft.add(id, measureOfUnit(unit).named(QString(key).remove(u':')), *value);
    }
}

void addVllmLatencies(Json result, int requests, RunDraft::Id id, RunDraft& draft)
{
    const Measure milliseconds = measureOfUnit("ms");
    for (const std::string name : {"ttft", "tpot", "itl", "e2el"}) {
        const auto number = [&](const char* prefix) { return result[prefix + name + "_ms"].optionalNumber(); };
        draft.addSummary(id, milliseconds.named(Name(name)),
                         {.count = requests,
                          .mean = number("mean_"),
                          .median = number("median_"),
                          .deviation = number("std_"),
                          .isOneSample = true});
    }
    static const QRegularExpression percentile(R"(^(p[\d.]+)_(ttft|tpot|itl|e2el)_ms$)");
    for (const Json member : result) {
        if (!member.key().starts_with('p') || !member.key().ends_with("_ms") || !member)
            continue;
        if (const auto match = percentile.match(asText(member.key())); match.hasMatch())
            draft.add(id, milliseconds.named(match.captured(2) + u'_' + match.captured(1)), member.number());
    }
}

void addVllmContext(Json result, int requests, Run& run)
{
    run.startTime = parseDate(result["date"].text());
    run.duration = result["duration"].optionalNumber().value_or(0);
    copySettings(result,
                 {{"backend", "run.flags.backend"},
                  {"endpoint_type", "run.flags.endpoint_type"},
                  {"tokenizer_id", "run.tokenizer"},
                  {"best_of", "run.flags.best_of"}},
                 run);
    // Nothing else tells of the workload. Rounded, since sampled lengths differ a little from run to run.
    for (const std::string side : {"input", "output"}) {
        if (const double length = result["total_" + side + "_tokens"].optionalNumber().value_or(0) / requests;
            length > 0)
            run.configuration.setIfGiven(asText("run.flags." + side + "_tokens_per_request"),
                                         QString::number(length, 'g', 2).toDouble());
    }
    static const QSet<QString> own = {"date",     "backend", "endpoint_type", "tokenizer_id",
                                      "model_id", "label",   "request_rate"};
    for (const Json member : result) {
        if (member.isText() && !own.contains(asText(member.key())))
            addContext(member, run);
    }
}

void readVllm(Json result, JsonFile& file)
{
    if (!result["model_id"] || !result["num_prompts"])
        return;
    RunDraft& draft = file.newRun(result, "vllm");
    const FamilyMember member = vllmMemberOf(result);
    const RunDraft::Id id = draft.describedBenchmark(member, {});
    const int asked = result["num_prompts"].count();
    const int completed = result["completed"] ? result["completed"].count() : asked;
    addVllmContext(result, completed, draft.run);
    if (completed < asked)
        draft.values.setError(id, QString("%1 of %2 requests failed").arg(asked - completed).arg(asked));
    if (completed == 0)
        return;
    // The first metric is the one that is shown. Below saturation, throughput only repeats the request rate.
    const bool isSaturated = std::isinf(numberIn(result["request_rate"].token()).value_or(HUGE_VAL));
    if (isSaturated)
        addVllmThroughputs(result, id, draft);
    addVllmLatencies(result, completed, id, draft);
    if (!isSaturated)
        addVllmThroughputs(result, id, draft);
}

} // namespace

const Reader& vllmReader()
{
    static const JsonReader reader({"vllm",
                                    "vLLM serving",
                                    {{"model_id", "num_prompts", "request_throughput"},
                                     {"model_id", "num_prompts", "mean_ttft_ms"},
                                     {"model_id", "num_prompts", "mean_e2el_ms"}},
                                    {"date"},
                                    0,
                                    readVllm});
    return reader;
}

} // namespace benchlens
