#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

/// Only the built-in measures have a known unit and direction.
Measure bencherMeasureOf(std::string_view name)
{
    static const QHash<QString, Measure> builtIn = {{"latency", Measure::nanoseconds()},
                                                    {"throughput", measureOfUnit("1/s")},
                                                    {"build-time", Measure::seconds().named(Name("build-time"))},
                                                    {"file-size", measureOfUnit("B").named(Name("file-size"))}};
    const Name own(name.empty() ? "(unnamed)" : name);
    const bool clashes = own == wallTimeName() || own == cpuTimeName();
    return builtIn.value(own.text().toLower().replace(u' ', u'-'), {clashes ? Name(own.text() + " (no unit)") : own});
}

void readBencher(Json root, JsonFile& file)
{
    const auto isMetric = [](Json metric) { return !metric["value"].isText() && numberIn(metric["value"].token()); };
    const auto isBenchmark = [&](Json benchmark) {
        return benchmark.isObject() && std::ranges::all_of(benchmark, isMetric);
    };
    if (!root.first().first() || !std::ranges::all_of(root, isBenchmark))
        return;
    RunDraft& draft = file.newRun(root, "");
    for (const Json benchmark : root) {
        const RunDraft::Id id = draft.newBenchmark(asText(benchmark.key()));
        for (const Json metric : benchmark) {
            draft.add(id, bencherMeasureOf(metric.key()), metric["value"].number());
            for (const Json bound : {metric["lower_value"], metric["upper_value"]}) {
                if (bound)
                    draft.addAttribute(id, asText(metric.key()) + u' ' + asText(bound.key()), bound.text());
            }
        }
    }
}

/// It has no key of its own but `value`, so its shape must tell.
class BencherReader : public JsonReader
{
public:
    using JsonReader::JsonReader;

    bool recognises(const Evidence& evidence) const override
    {
        static const QRegularExpression shape(
            R"(\A(\s*\{\s*"([^"\\]|\\.)*"\s*:){2}\s*\{\s*"(lower_|upper_)?value"\s*:)");
        return evidence.isJsonObject() && asText(evidence.textHead()).contains(shape);
    }

    bool expects(const Evidence& evidence) const override
    {
        return mentionsJsonKey(evidence.textHead().substr(0, 300), "value") && recognises(evidence);
    }
};

} // namespace

const Reader& bencherReader()
{
    static const BencherReader reader({"bencher", "Bencher Metric Format", {}, {}, 1, readBencher});
    return reader;
}

} // namespace benchlens
