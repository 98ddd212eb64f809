#include "base/text.h"
#include "formats/tuners/search_tuner.h"
#include "formats/tuners/tuners.h"

#include <array>
#include <cmath>

namespace benchlens {
namespace {

Candidate tritonCandidate(Json pair)
{
    const std::vector<Json> parts = pair.items();
    if (parts.size() != 2 || !parts.front().isObject())
        pair.fail(Tr::tr("expected a configuration and its timings"));
    Candidate candidate{{Name("triton")}};
    for (const Json argument : parts.front()["kwargs"])
        addToConfig(candidate.choice.config, argument.key(), argument);
    for (const char* option : {"num_warps", "num_stages", "num_ctas", "maxnreg"})
        addToConfig(candidate.choice.config, option, parts.front()[option]);
    // The median comes first, and then two percentiles, which are no samples.
    const double milliseconds = (parts.back().isList() ? parts.back().first() : parts.back()).number();
    setSeconds(candidate, milliseconds / 1000);
    if (!std::isfinite(milliseconds))
        candidate.failure = failureCalled("did not compile or fit");
    return candidate;
}

class TritonReader : public Reader
{
public:
    QString kind() const override { return "triton"; }

    bool recognises(const Evidence& evidence) const override
    {
        constexpr std::array<std::string_view, 2> keys = {"key", "configs_timings"};
        return (evidence.firstKey() == keys[0] || evidence.firstKey() == keys[1]) && evidence.mentionsKeys(keys);
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        static const SearchTuner tuner("Triton");
        std::vector<Problem> problems;
        const JsonTree tree(content.text(), 2, problems);
        const Json root = rootOf(tree);
        if (!root["configs_timings"].isList())
            return nothingUnlessCutOff(problems);
        QStringList key;
        for (const Json item : root["key"])
            key.append(compactText(item).remove("torch."));
        TunedOp op{.rule = TunedOp::Rule::Fastest, .instruction = u'[' + key.join(", ") + u']'};
        for (const Json pair : root["configs_timings"])
            op.candidates.push_back(tritonCandidate(pair));
        return readingOf({.kind = Tuning::Kind::Logs, .tuner = &tuner, .ops = {std::move(op)}, .isNamedByFile = true},
                         "Triton autotune cache", problems);
    }
};

} // namespace

const Reader& tritonReader()
{
    static const TritonReader reader;
    return reader;
}

} // namespace benchlens
