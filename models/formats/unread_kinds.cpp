#include "formats/unread_kinds.h"

#include "base/text.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

struct UnreadKind {
    const char* sign; ///< a regular expression for the start of the text
    const char* what;
    const char* remedy;
    bool isCompanion = false; ///< it belongs beside files that are read
};

constexpr const char* openTheFolder = QT_TRANSLATE_NOOP("Tr", "open the whole folder");

constexpr auto unreadKinds = std::to_array<UnreadKind>({
    {R"re(\A\s*\{\s*"(sampling_mode|[mM]ean)":\s*("(Linear|Flat)"|\{\s*"confidence_interval")|\Agroup,function,value,.*sample_measured_value)re",
     QT_TRANSLATE_NOOP("Tr", "a part of Criterion's results"), openTheFolder, true},
    {R"("param_names":|\A\s*\{(?=[^{}]*"machine":)[^{}]*"version":\s*1\s*\})",
     QT_TRANSLATE_NOOP("Tr", "a part of asv's results"), openTheFolder, true},
    {R"(\A"Benchmark"[,;]"Mode"[,;]|^Benchmark\s.*\sMode\s+Cnt\s+Score|^# JMH version)",
     QT_TRANSLATE_NOOP("Tr", "JMH's text or CSV"), QT_TRANSLATE_NOOP("Tr", "run JMH with -rf json")},
    {R"(\AMethod[,;](.*[,;])?Job[,;]|^BenchmarkDotNet[ =]v|<HostEnvironmentInfo>)",
     QT_TRANSLATE_NOOP("Tr", "a report of BenchmarkDotNet that is not JSON"),
     QT_TRANSLATE_NOOP("Tr", "run it with --exporters fulljson")},
    {R"(\Acommand,mean,stddev,|^\| Command \| Mean \[|^\s+Time \((mean ± σ|abs ≡)\):)",
     QT_TRANSLATE_NOOP("Tr", "hyperfine's text, CSV or Markdown"),
     QT_TRANSLATE_NOOP("Tr", "run it with --export-json FILE")},
    {R"(\Aname,(param:[^,]*,)*min,max,mean,stddev,median,iqr|^Name \(time in \S+\)\s)",
     QT_TRANSLATE_NOOP("Tr", "pytest-benchmark's text or CSV"),
     QT_TRANSLATE_NOOP("Tr", "run pytest with --benchmark-json=FILE")},
    {R"(\stime:\s+\[[\d.]+ \S+ [\d.]+ \S+ [\d.]+ \S+\])", QT_TRANSLATE_NOOP("Tr", "what Criterion prints"),
     QT_TRANSLATE_NOOP("Tr", "open the folder target/criterion")},
    {R"(^benchmark name\s+samples\s+iterations|"catch2-version":)", QT_TRANSLATE_NOOP("Tr", "Catch2's text or JSON"),
     QT_TRANSLATE_NOOP("Tr", "run the program with --reporter xml --out FILE")},
    {R"(\ABenchmark,Device,Device Name,|^\|.*\|\s+GPU Time\s+\|\s+Noise\s+\||^Pass: Cold:)",
     QT_TRANSLATE_NOOP("Tr", "nvbench's CSV or Markdown"), QT_TRANSLATE_NOOP("Tr", "run it with --jsonbin FILE")},
    {R"(\Abuild_commit,build_number,|^\| model\s+\|.*\|\s+test \|\s+t/s \|)",
     QT_TRANSLATE_NOOP("Tr", "llama-bench's CSV or Markdown"), QT_TRANSLATE_NOOP("Tr", "run it with -o json")},
    {R"(=+ Serving Benchmark Result =+)", QT_TRANSLATE_NOOP("Tr", "what vLLM's serving benchmark prints"),
     QT_TRANSLATE_NOOP("Tr", "run it with --save-result")},
    {R"(\A\s*\{\s*"(avg_latency":|elapsed_time":[^{}]*"requests_per_second"))",
     QT_TRANSLATE_NOOP("Tr", "vLLM's latency or throughput result"),
     QT_TRANSLATE_NOOP("Tr", "set SAVE_TO_PYTORCH_BENCHMARK_FORMAT=1, and open the .pytorch.json file")},
    {R"(│\s+sec/op\s|^name\s+(old )?time/op\s|^,sec/op,CI)", QT_TRANSLATE_NOOP("Tr", "benchstat's summary"),
     QT_TRANSLATE_NOOP("Tr", "open what go test -bench printed")},
    {R"(: Mean \+- std dev: )", QT_TRANSLATE_NOOP("Tr", "what pyperf prints"),
     QT_TRANSLATE_NOOP("Tr", "run it with -o FILE")},
});

} // namespace

std::optional<Reading> unreadKindOf(const Content& content)
{
    static const auto signs = [] {
        std::vector<QRegularExpression> all;
        all.reserve(unreadKinds.size());
        for (const UnreadKind& kind : unreadKinds)
            all.emplace_back(kind.sign, QRegularExpression::MultilineOption);
        return all;
    }();
    const QString head = asText(content.text().substr(0, 8192));
    const auto found = std::ranges::find_if(signs, [&](const QRegularExpression& sign) { return head.contains(sign); });
    if (found == signs.end())
        return std::nullopt;
    const UnreadKind& kind = unreadKinds.at(found - signs.begin());
    Reading reading = unreadResults((kind.isCompanion ? Tr::tr("is %1; %2") : Tr::tr("is %1, which is not read; %2"))
                                        .arg(Tr::tr(kind.what), Tr::tr(kind.remedy)));
    reading.isUnreadKind = !kind.isCompanion;
    reading.role = kind.isCompanion ? Reading::Role::PartOfTree : Reading::Role::Whole;
    return reading;
}

Reading unreadResults(const QString& cause)
{
    return {.problems = {{.cause = cause}}, .isForeign = true, .isUnreadKind = true};
}

} // namespace benchlens
